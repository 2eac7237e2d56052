// A connection to the server that says when it is lost, and comes back by itself.

const Socket = WebSocket;
const WARN_AFTER = 6; // seconds of silence; the server sends a pulse every two
const GIVE_UP_AFTER = 15;
const RETRY_AFTER = 3;
const FINAL = ["elsewhere", "cookies"]; // only the visitor can mend these

// Its events are "message" for what the terminal draws, "screen" and "notice".
export class Connection extends EventTarget {
  #socket = null;
  #size = {};
  #notice = "starting";
  #silence = 0; // counted in ticks, because a sleeping tab's clock runs on

  start(size) {
    this.#size = size;
    setInterval(() => this.#tick(), 1000);
    this.#open();
  }

  send(text) {
    const [kind, size] = JSON.parse(text);
    if (kind === "resize") this.#size = size;
    if (this.#socket?.readyState === Socket.OPEN) this.#socket.send(text);
  }

  #open() {
    const address = new URL("play", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    address.search = new URLSearchParams({ ...this.#size, screen: location.hash.slice(1) });
    this.#socket = new Socket(address);
    this.#socket.binaryType = "arraybuffer";
    this.#silence = 0;
    let ready = false;
    this.#socket.onopen = () => {
      this.#socket.send("hello");
      this.send(JSON.stringify(["resize", this.#size]));
    };
    this.#socket.onclose = ({ reason }) => this.#drop(reason || "lost");
    this.#socket.onmessage = ({ data }) => {
      this.#silence = 0;
      if (typeof data !== "string") {
        this.dispatchEvent(new MessageEvent("message", { data }));
      } else {
        const news = JSON.parse(data);
        ready ||= news.type === "screen";
        this.dispatchEvent(new CustomEvent(news.type, { detail: news }));
      }
      if (ready) this.#tell("");
      else if (this.#notice !== "failed") this.#tell("starting");
    };
  }

  #drop(notice) {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#silence = 0;
    this.#tell(notice);
  }

  #tick() {
    this.#silence += 1;
    if (!this.#socket) {
      if (this.#silence >= RETRY_AFTER && !FINAL.includes(this.#notice)) this.#open();
    } else if (this.#silence >= GIVE_UP_AFTER) {
      this.#drop("lost");
    } else if (this.#silence >= WARN_AFTER && !this.#notice) {
      this.#tell("lost");
    }
  }

  #tell(notice) {
    if (notice === this.#notice) return;
    this.#notice = notice;
    this.dispatchEvent(new CustomEvent("notice", { detail: notice }));
  }
}
