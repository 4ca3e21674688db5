declare namespace groups {
  /** A group as its page has it just now. */
  interface Live {
    group: wire.Group;
    /** The same for a sheet, which outlasts the drawing that opened it. */
    latest(): wire.Group;
    path: string;
    /** Sends a change to a route below the path, and shows the group as it then is. */
    change(method: string, route: string, body?: object): Promise<void>;
  }
}
