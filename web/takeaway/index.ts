import "./takeaway.css";
import { CourseNotebook } from "./notebook.ts";
import { CoursePrint } from "./print.ts";

customElements.define("course-print", CoursePrint);
customElements.define("course-notebook", CourseNotebook);
