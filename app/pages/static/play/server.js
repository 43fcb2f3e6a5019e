// All talk with the server. A write is sent again, as the same request, until it is answered.

/** @import { Inquiries, Reads, Watch, Writes } from "../types.js" */
/** @typedef {"ok" | "slow" | "offline" | "no-seat"} Status */

const PATIENCE = 8000; // Milliseconds before a request counts as lost.
const SLOW = 1200;
const GLANCE = 400; // How often to ask how far a long read has got.
const RETRY = 700;
const SILENCE = 12000; // The server speaks every few seconds, so a socket this quiet is dead.

/** The server heard, and said no. */
export class Refusal extends Error {
  /** @param {{error: string, code: string}} reply */
  constructor({ error, code }) {
    super(error);
    this.code = code;
  }
}

class Unreachable extends Error {}

/** `crypto.randomUUID` needs HTTPS, which a table on a local network has not. */
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Server {
  #onStatus;
  /** @type {Status} */
  #status = "ok";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {(status: Status) => void} onStatus */
  constructor(onStatus) {
    this.#onStatus = onStatus;
  }

  /**
   * @template {keyof Reads} K
   * @param {K} name @param {Record<string, string | number>} query
   * @returns {Promise<Reads[K]>}
   */
  read(name, query = {}) {
    const words = new URLSearchParams(
      Object.entries(query).map(([key, value]) => [key, String(value)]),
    );
    return this.#request(`${name}?${words}`, {});
  }

  /**
   * A read that may take as long as the campaign is, and says nothing about the connection.
   * @template {keyof Inquiries} K
   * @param {K} name @param {string} query @param {Watch} [watch] Its signal stops the server's work too.
   * @returns {Promise<Inquiries[K]>}
   */
  async inquire(name, query = "", watch = undefined) {
    const ticket = newId();
    const glance = () =>
      this.read("progress", { ticket }).then((share) => share && watch?.onProgress(share));
    const glances = watch && setInterval(glance, GLANCE);
    const { ok, reply } = await fetch(`api/${name}?${query}&ticket=${ticket}`, {
      signal: watch?.signal,
    })
      .then(async (response) => ({ ok: response.ok, reply: await replyOf(response) }))
      .catch(() => {
        throw new Unreachable("The table cannot be reached.");
      })
      .finally(() => clearInterval(glances));
    if (!ok) throw new Refusal(reply);
    return reply;
  }

  /** Waits for the server, however long it is away. @template T @param {() => Promise<T>} attempt @returns {Promise<T>} */
  async insist(attempt) {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        await pause(RETRY);
      }
    }
  }

  /**
   * Writes arrive in the order in which they were made.
   * @template {keyof Writes} K
   * @param {K} name @param {object} body
   * @returns {Promise<Writes[K]>}
   */
  write(name, body) {
    const id = newId();
    const options = {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": id },
      // A command's ID is saved with it, and so holds even if the server is restarted.
      body: JSON.stringify(name === "do" ? { ...body, id } : body),
    };
    const reply = this.#queue.then(() => this.insist(() => this.#request(name, options)));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** `onNews` is given the game's version, or nothing if some news may have been missed. @param {(version?: string) => void} onNews */
  listen(onNews) {
    const connect = () => {
      const socket = new WebSocket(new URL("api/news", location.href).href.replace(/^http/, "ws"));
      const giveUp = () => {
        clearTimeout(watchdog);
        socket.onclose = socket.onmessage = null;
        socket.close();
        onNews();
        setTimeout(connect, 2 * RETRY);
      };
      let watchdog = setTimeout(giveUp, SILENCE);
      socket.onclose = giveUp;
      socket.onmessage = ({ data }) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(giveUp, SILENCE);
        onNews(this.#status === "ok" ? data : undefined);
      };
    };
    connect();
    document.addEventListener("visibilitychange", () => document.hidden || onNews());
    addEventListener("online", () => onNews());
  }

  /** @param {string} path @param {RequestInit} options */
  async #request(path, options) {
    const slow = setTimeout(() => this.#status === "ok" && this.#report("slow"), SLOW);
    const { ok, reply } = await fetch(`api/${path}`, {
      ...options,
      signal: AbortSignal.timeout(PATIENCE),
    })
      .then(async (response) => ({ ok: response.ok, reply: await replyOf(response) }))
      .catch(() => {
        this.#report("offline");
        throw new Unreachable("The table cannot be reached.");
      })
      .finally(() => clearTimeout(slow));
    if (!ok && reply.code === "no-seat") {
      this.#report("no-seat");
      throw new Unreachable(reply.error);
    }
    this.#report("ok");
    if (!ok) throw new Refusal(reply);
    return reply;
  }

  /** @param {Status} status */
  #report(status) {
    if (status !== this.#status) this.#onStatus(status);
    this.#status = status;
  }
}

/** @param {Response} response */
function replyOf(response) {
  if (response.ok || response.headers.get("content-type") === "application/json")
    return response.json();
  return { error: "The server failed. Its terminal says why.", code: "failed" };
}

/** @param {unknown} error Whether it is the server's doing, and so fit to show. @returns {error is Error} */
export const isExpected = (error) => error instanceof Refusal || error instanceof Unreachable;
