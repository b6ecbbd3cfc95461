/** What the pages and the workers of the built-in bridge post to each other. */

/** A method of `Connections` in the Python package `winded_bridge.browser`, and its arguments. */
export type Call =
  | ["connect" | "disconnect", peer: string]
  | ["receive", peer: string, frame: string]
  | ["finish", job: number, outcome: Uint8Array]
  | ["abandon", job: number, reason: string];

/** What happens to one socket. */
export type Delivery = { peer: string } & (
  | { type: "open" }
  | { type: "message"; data: string }
  | { type: "close"; code: number; reason: string }
);

export type Action = Delivery | { type: "job"; number: number; work: Uint8Array };

/** Either a job's `work`, or a `backup` to check. */
export interface Task {
  world: string;
  work?: Uint8Array;
  backup?: Blob;
}

/** What the tabs of one browser tell each other about a world. */
export interface Broadcast {
  /** For the host. */
  call?: Call;
  /** For another tab. */
  delivery?: Delivery;
  /** A new host is ready for other tabs. */
  hosting?: true;
  /** The journal has been restored or erased. */
  replaced?: true;
}

declare global {
  /** Only workers have it, and the types for pages and for workers cannot be loaded together. */
  class FileReaderSync {
    readAsArrayBuffer(blob: Blob): ArrayBuffer;
  }
}
