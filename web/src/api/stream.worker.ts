// Shares one event stream between all tabs: a browser allows only six connections to a host.
import { openStream } from "./stream";

const tabs = new BroadcastChannel("wilco-events");
openStream((event) => tabs.postMessage(event));
