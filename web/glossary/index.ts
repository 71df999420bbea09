import "./glossary.css";

const GAP = 6;
// Long enough for the pointer to cross from a term to its card.
const LINGER_MS = 200;

/** `<course-term>`: a glossary word that shows its definition on hover, focus or tap. */
class CourseTerm extends HTMLElement {
  private card?: HTMLElement;
  private leaving = 0;

  connectedCallback(): void {
    for (const name of ["pointerenter", "focus", "click"]) this.addEventListener(name, this.show);
    this.addEventListener("pointerleave", this.leave);
    this.addEventListener("blur", this.hide);
    this.addEventListener("keydown", this.press);
  }

  private show = (event: Event): void => {
    // A finger that enters may only be scrolling past.
    if (event.type === "pointerenter" && (event as PointerEvent).pointerType !== "mouse") return;
    this.card ??= document.getElementById(this.getAttribute("aria-describedby") ?? "") ?? undefined;
    if (!this.card) return;
    this.stay();
    this.card.onpointerenter = this.stay;
    this.card.onpointerleave = this.leave;
    this.card.togglePopover(true);
    this.place(this.card);
  };

  private place(card: HTMLElement): void {
    const word = this.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const left = Math.max(GAP, Math.min(word.left, clientWidth - card.offsetWidth - GAP));
    const fitsBelow = word.bottom + GAP + card.offsetHeight < clientHeight;
    const top = fitsBelow ? word.bottom + GAP : word.top - GAP - card.offsetHeight;
    card.style.translate = `${left + scrollX}px ${top + scrollY}px`;
  }

  private press = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.show(event);
  };

  private stay = (): void => clearTimeout(this.leaving);

  private leave = ({ pointerType }: PointerEvent): void => {
    if (pointerType === "mouse") this.leaving = setTimeout(this.hide, LINGER_MS);
  };

  private hide = (): void => {
    if (this.card?.isConnected) this.card.togglePopover(false);
  };
}

customElements.define("course-term", CourseTerm);
