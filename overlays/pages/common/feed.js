const RETRY_MS = 500;
const SILENCE_MS = 3000;

export const isLive = () => document.body.classList.contains("live");

/**
 * Listens to the bot for ever, calling `handlers[kind](data)` for each message. It asks for no other kinds.
 * The body has the class `live` while the `present` keeps coming. Returns a function that sends a command, or a bare word.
 */
export function connect(page, { onClose, ...handlers }) {
  let socket;
  let assetsHash;
  let silence;

  function receive(event) {
    const { kind, data } = JSON.parse(event.data);
    if (kind === "hello") {
      assetsHash ??= data.edition;
      if (assetsHash !== data.edition) location.reload();
    }
    handlers[kind]?.(data);
    if (kind === "idle") document.body.classList.remove("live");
    if (kind === "present") {
      document.body.classList.add("live");
      clearTimeout(silence);
      silence = setTimeout(() => document.body.classList.remove("live"), SILENCE_MS);
    }
  }

  function open() {
    const kinds = new Set(["hello", "idle", ...Object.keys(handlers)]);
    const place = window.obsstudio ? "&obs" : new URLSearchParams(location.search).has("preview") ? "&preview" : "";
    socket = new WebSocket(`ws://${location.host}/ws/${page}?kinds=${[...kinds]}${place}`);
    socket.onmessage = receive;
    socket.onclose = () => {
      onClose?.();
      setTimeout(open, RETRY_MS);
    };
  }

  open();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN)
      socket.send(typeof command === "string" ? command : JSON.stringify(command));
  };
}
