// Serves dist/ on loopback. Without PORT it tries 8000, and then any free port.
import { createServer } from "node:http";
import sirv from "sirv";

const server = createServer(sirv("dist", { dev: true }));
server.on("listening", () => console.log(`Separatrix is at http://127.0.0.1:${server.address().port}/`));
if (!process.env.PORT) server.once("error", () => server.listen(0, "127.0.0.1"));
server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1");
