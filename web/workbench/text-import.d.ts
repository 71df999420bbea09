declare module "*/workbench.css" {
  const text: string;
  export default text;
}
