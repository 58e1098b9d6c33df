/** A binding says which HTTP operation a tool calls. It never holds a secret. */

/** Where a value goes in the request, and how it is written there. */
export interface Place {
  location: "path" | "query" | "header" | "cookie" | "body" | null;
  /** In the body, a value with no name is the whole body. */
  name: string;
  /** One of OpenAPI's styles, `json` or `base64`. Empty means the usual one for the location. */
  style?: string;
  explode?: boolean | null;
}

/** A value that the API needs and that the model must not see or choose. */
export interface Pin extends Place {
  value: unknown;
  /** The environment variable that holds the value, if it is not a constant. */
  variable: string;
}

/** One way to authenticate. Only an API key has a place of its own. */
export interface Scheme extends Place {
  kind: "bearer" | "basic" | "apiKey" | "oauth2";
  /** The environment variable that holds the secret. */
  variable: string;
  tokenUrl: string;
  scopes: string[];
}

export interface Binding {
  server: string;
  method: string;
  path: string;
  mediaType: string;
  /** The parts of a multipart body that are sent as files. */
  files: string[];
  /** Any one of these options will do. Each has the schemes that it needs. */
  security: Scheme[][];
  arguments: Record<string, Place>;
  pinned: Pin[];
  /** The API's name for each nested field that was renamed, by its pointer in the input schema. */
  names: Record<string, string>;
  /**
   * Where a field of the result comes from, by its pointer in the result's schema. A source is a
   * pointer into the API's value for the enclosing object, `header:` and a name, or null for a
   * field that the server works out. A field that is not listed comes from the key of its name.
   */
  sources: Record<string, string | null>;
  /** The source of the next page's cursor, if the result has one. */
  cursor: string;
  /** The code of the designed error for each status, such as `404` or `5XX`. */
  errors: Record<string, string>;
  /** If the tool has several bindings, the argument whose value picks one. It is not sent. */
  switch: string;
  /** The value that picks this one. */
  when: string;
  /** The arguments that this one does not take, and the optional ones that it needs. */
  omits: string[];
  requires: string[];
}
