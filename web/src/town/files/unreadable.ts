/** A list or file that gives no board. The message is for the host. */
export class Unreadable extends Error {}
