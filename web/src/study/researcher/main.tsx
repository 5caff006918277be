import { render } from "preact";
import "./researcher.css";
import { Dashboard } from "./Dashboard";

addEventListener("hashchange", () => location.reload());
render(<Dashboard />, document.body);
