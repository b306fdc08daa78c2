/** Served beside the page by a server that follows a game's sources. */
export const BUILD_STATUS_FILE = 'build.json';

export interface BuildStatus {
  readonly version: 1;
  /** Changes whenever the page does. */
  readonly build: string;
  readonly isBuilding?: boolean;
  /** Why the sources, as they are now, don't build. */
  readonly error?: string;
}
