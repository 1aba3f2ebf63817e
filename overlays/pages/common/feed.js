const RETRY_MS = 500;
const SILENCE_MS = 3000;

/**
 * Listens to the bot for ever, calling `handlers[kind](data)` for each message.
 * The body has the class `live` while snapshots keep coming. Returns a function that sends a command.
 */
export function connect(page, handlers) {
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
    if (kind === "snapshot") {
      document.body.classList.add("live");
      clearTimeout(silence);
      silence = setTimeout(() => document.body.classList.remove("live"), SILENCE_MS);
    }
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}/ws/${page}`);
    socket.onmessage = receive;
    socket.onclose = () => setTimeout(open, RETRY_MS);
  }

  open();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(command));
  };
}
