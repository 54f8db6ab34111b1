import { byId } from "../page/dom.js";
import { startPage } from "../page/page.js";
import { LocalTransport } from "./transport.js";

const { id = "", identity = "" } = byId("game").dataset;
startPage(new LocalTransport({ id, identity, licences: byId("licences").textContent ?? "" }));
