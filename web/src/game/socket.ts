import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { ask, rename } from "../api/http";
import { amend, seeFingerprint, seePlay } from "../fair/diceEvidence";
import { readStored, store } from "../lib/prefs";
import { navigate } from "../lib/router";
import { sound } from "../lib/sounds";
import { toast } from "../lib/toast";
import { NO_ORDERS, PROTOCOL } from "../protocol/facts";
import type * as m from "../protocol/messages";
import { language } from "../text/language";
import { reasonOf } from "../text/phrase";
import { Connection } from "./connection";
import { lastStep, noteStep } from "./lastStep";
import { Pending } from "./pendingChanges";
import { type Answer, GameSource, type Request } from "./source";

export type Entry = Omit<m.Hello, "type" | "protocol">;

const KEPT_CHAT = 200;
/** Of more messages than this at once, the older ones get no sound or animation. */
const MOST_SHOWN = 24;

interface Unanswered {
  command: m.Command;
  settle(answer: Answer): void;
}

/** A room over its socket: the live game source, with the lobby, chat and people around it. */
export class Room extends GameSource<m.RoomView> {
  readonly lost = signal(false);
  /** Whether a proxy or firewall seems to block WebSockets. */
  readonly blocked = signal(false);
  readonly door = signal<m.TurnedAway | m.Knocking | null>(null);
  /** Moves that this browser saw and the server has lost. It is 0 once the player has been told. */
  readonly lostMoves = signal(0);
  readonly chat = signal<m.ChatLine[]>([]);
  readonly muted = signal<number[]>([]);
  /** The chat message being typed, which outlives its sheet. */
  readonly unsent = signal("");
  readonly unread = signal(0);
  readonly onReaction = new Set<(reacted: m.Reacted) => void>();
  /** Whether a roll has been sent, and is waiting for a hold or a claim. */
  readonly rolling = signal(false);
  readonly pending = new Pending();

  /** Whether this is the room's big screen. */
  readonly screen: boolean;

  private readonly connection: Connection;
  private readonly unanswered = new Map<string, Unanswered>();
  /** Settles when the table has shown the newest update. */
  private shown = Promise.resolve();
  private welcomed = false;
  private recalling: "latest" | "earlier" | null = null;
  private contributing = false;
  /** What the last hello said that this browser had seen. */
  private claimedStep?: number;
  /** A public lobby is deleted once it is empty, so its end is not reported as lost data. */
  private publicLobby = false;
  /** The step of the last update on this socket, or null in the lobby. */
  private seenStep: number | null = null;

  constructor(
    code: string,
    private entry: Entry,
  ) {
    super(code);
    this.screen = entry.screen ?? false;
    const muted = readStored<{ code: string; members: number[] }>("muted");
    if (muted?.code === code) this.muted.value = muted.members;
    this.connection = new Connection(code, {
      hello: (returning) => {
        this.claimedStep = lastStep(code);
        const about = { seen: this.claimedStep, language: language.peek().tag };
        // Neither a tab in the background, nor a forgotten window that reconnects, is a look.
        const idle = document.hidden || (!returning && this.you.peek().days?.idle) || undefined;
        return { type: "hello", protocol: PROTOCOL, idle, ...about, ...this.entry };
      },
      hear: (message, behind) => {
        this.playback.outdated = behind >= MOST_SHOWN;
        this.hear(message);
      },
      lost: (blocked) => {
        this.blocked.value = blocked;
        this.welcomed = false;
        this.lost.value = true;
      },
    });
  }

  override close(): void {
    this.connection.close();
    super.close();
  }

  get hosting(): boolean {
    return this.isMember && this.device.has(this.info.value?.host ?? null);
  }

  /** False for an onlooker, and for a screen that holds nobody. */
  get isMember(): boolean {
    return this.you.value.member !== 0;
  }

  get mayChat(): boolean {
    return this.isMember && !this.screen;
  }

  /** The device's first player. The server puts what concerns the whole device in their `You`. */
  get first(): m.You {
    return this.device.players.value[0];
  }

  /** A command is sent again after a lost connection, and the server carries it out once. */
  ask(request: Request): Promise<Answer> {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const by = this.device.players.value.length > 1 ? this.you.value.member : undefined;
    const command = { by, ...request, id } as m.Command;
    if (this.welcomed) this.connection.send(command);
    return new Promise((settle) => this.unanswered.set(id, { command, settle }));
  }

  /** Ask for a change, whose value is `pending` until it shows. Gives the refusal, if any. */
  async askChange(key: string, value: unknown, request: Request): Promise<m.CommandRefused | null> {
    const answer = this.ask(request);
    const taken = answer.then(({ type }) => type === "done" && this.shown.then(() => true));
    this.pending.hold(key, value, taken);
    const answered = await answer;
    return answered.type === "refused" ? answered : null;
  }

  /** The same, and the player is told of a refusal. */
  async change(key: string, value: unknown, request: Request): Promise<void> {
    const refusal = await this.askChange(key, value, request);
    if (refusal) toast(reasonOf(refusal));
  }

  /** One of the orders that outlast an auction, and the way to change it. */
  standingOrder<Key extends keyof m.Orders & keyof m.SetOrders>(key: Key) {
    const saved = (this.you.value.orders ?? NO_ORDERS)[key] as m.Orders[Key];
    const id = `${key}.${this.you.value.member}`;
    const set = (value: m.Orders[Key]) =>
      this.change(id, value, { type: "set_orders", step: this.step, [key]: value });
    return { value: this.pending.value(id, saved), onChange: set };
  }

  override async move(request: Request): Promise<boolean> {
    const roll = request.type === "act" && request.action.do === "roll";
    if (!roll || !this.rollWaits) return super.move(request);
    // The server keeps this roll waiting, and its player can build in the meantime.
    this.rolling.value = true;
    const done = await this.send(request);
    this.rolling.value = false;
    return done !== null;
  }

  /** Go to my next move, past whatever the bots do until then. */
  skip(): void {
    this.playback.jump();
    this.ask({ type: "skip" });
  }

  /** The first player's name also holds for the rooms that this browser enters later. */
  async rename(name: string, by: number): Promise<void> {
    const answer = await this.ask({ type: "rename", name, by });
    if (answer.type === "refused") throw new Error(reasonOf(answer));
    if (by === this.first.member) await rename(name);
  }

  mute(members: number[]): void {
    this.muted.value = members;
    store("muted", { code: this.code, members });
  }

  private get rollWaits(): boolean {
    const game = this.game.value;
    return game !== null && game.heard + (game.roll_in_ms ?? 0) > performance.now();
  }

  /** Go to the rematch. The first to ask opens it, and so does anyone who finds it gone. */
  async rematch(): Promise<void> {
    const known = this.info.value?.rematch;
    const open = known && (await ask("GET", `/api/rooms/${known}`).catch(() => null));
    if (!open && !(await this.send({ type: "rematch", gone: known }))) return;
    this.playback.jump();
    navigate(`/${this.screen ? "tv" : "room"}/${this.info.value?.rematch}`);
  }

  recallEarlier(): void {
    const before = this.log.before.value;
    if (before === null || this.recalling) return;
    this.recalling = "earlier";
    this.log.reading = true;
    this.connection.send({ type: "recall", before });
  }

  private hear(message: m.ServerMessage): void {
    this.lost.value = false;
    switch (message.type) {
      case "update":
        if (!this.welcomed) this.welcome(message);
        this.witness(message);
        if (message.room)
          this.publicLobby = message.room.phase === "lobby" && message.room.settings.public;
        noteStep(this.code, this.publicLobby ? undefined : (message.game?.step ?? 0));
        this.shown = new Promise((ended) => this.show(message, ended));
        this.connection.restWhenHidden(
          [message.you, ...(message.others ?? [])].some((it) => it.days),
        );
        break;
      case "done":
      case "refused":
        this.answer(message);
        break;
      case "said":
        this.chat.value = [...this.chat.value.slice(1 - KEPT_CHAT), message.line];
        if (
          !this.device.has(message.line.member) &&
          !this.muted.value.includes(message.line.member)
        ) {
          this.unread.value++;
          sound("chat");
        }
        break;
      case "reacted":
        for (const listener of this.onReaction) listener(message);
        break;
      case "recalled":
        this.log.addEarlier(message.beats, message.before);
        if (this.recalling === "latest") this.chat.value = [...message.chat, ...this.chat.value];
        this.recalling = null;
        break;
      case "knocking":
        this.door.value = message;
        break;
      case "turned_away":
        this.door.value = this.explained(message);
        break;
    }
  }

  private explained(farewell: m.TurnedAway): m.TurnedAway {
    if (farewell.cause === "damaged" || !["gone", "removed"].includes(farewell.why))
      return farewell;
    const vanished = farewell.phrase?.key === "door.gone" && this.claimedStep !== undefined;
    noteStep(this.code);
    return vanished ? { ...farewell, phrase: { key: "door.gone_since", args: {} } } : farewell;
  }

  private welcome({ version, game }: m.Update): void {
    this.lostMoves.value ||= Math.max(0, (this.claimedStep ?? 0) - (game?.step ?? 0));
    this.seenStep = game?.step ?? null;
    this.welcomed = true;
    this.door.value = null;
    this.entry = { watch: this.entry.watch, screen: this.entry.screen };
    this.playback.jump();
    this.log.clear();
    this.chat.value = [];
    this.recalling = "latest";
    this.connection.send({ type: "recall", before: version + 1 });
    for (const { command } of this.unanswered.values()) this.connection.send(command);
  }

  /** Add to the seed, and note what will be needed to check the dice. */
  private witness({ you, others = [], room, game, beats }: m.Update): void {
    if (you.member === 0 && !you.onlooker) return;
    const seat = [you, ...others].find((player) => player.seat !== null)?.seat ?? null;
    if (game) {
      if (this.seenStep === null) amend(this.code, (seen) => Object.assign(seen, { seat }));
      seePlay(this.code, this.seenStep ?? 0, game, beats ?? []);
      this.seenStep = game.step;
    } else if (room?.fingerprint) {
      const { text } = seeFingerprint(this.code, room.fingerprint);
      if (you.contributed || this.contributing) return;
      this.contributing = true;
      this.ask({ type: "contribute", text }).then(({ type }) => {
        this.contributing = false;
        if (type === "done") amend(this.code, (seen) => Object.assign(seen, { taken: true }));
      });
    }
  }

  private answer(answer: Answer): void {
    if (answer.id === null) {
      if (answer.type === "refused") toast(reasonOf(answer));
      return;
    }
    this.unanswered.get(answer.id)?.settle(answer);
    this.unanswered.delete(answer.id);
  }
}

export const RoomContext = createContext<Room | null>(null);

/** For use inside a room that has been entered. */
export function useRoom() {
  const room = useContext(RoomContext) as Room;
  return { room, info: room.info.value as m.RoomView };
}
