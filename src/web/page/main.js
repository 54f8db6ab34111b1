import { startPage } from "./page.js";
import { socketTransport } from "./socket.js";

startPage(socketTransport());
