import { render } from "preact";
import "./style/base.css";
import "./style/frame.css";
import "./style/parts.css";
import "./style/boards.css";
import { App } from "./app/App";

render(<App />, document.body);
