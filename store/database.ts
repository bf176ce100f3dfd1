/**
 * Both drivers give int8 as a number, bytea as a Uint8Array and json parsed. Pass JSON parameters as strings.
 * Text with no parameters may hold several statements, and gives the rows of the last.
 */
export interface Sql {
  query<Row>(text: string, params?: unknown[]): Promise<Row[]>;
}

/** An outage or a full disk is thrown as the refusal `unavailable`; any other error is the driver's, with its `code`. */
export interface Database extends Sql {
  /** Inside `work`, query only through its `sql`: the embedded database has one connection. */
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  /** Tells every process, this one included, that a discussion moved. Call it after the commit. It may be lost. */
  hint(discussionId: string): void;
  /** `isOwn` says that this process gave the hint. */
  onHint(listener: (discussionId: string, isOwn: boolean) => void): () => void;
  close(): Promise<void>;
}
