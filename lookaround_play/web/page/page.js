// textual.js reads this address once the page has loaded.
const address = new URL("play", location.href);
address.protocol = address.protocol.replace("http", "ws");
document.getElementById("terminal").dataset.sessionWebsocketUrl = address;

// So that keys work without a click first. The body's class changes when the socket opens.
new MutationObserver(() => document.querySelector("textarea").focus()).observe(document.body, {
  attributeFilter: ["class"],
});
