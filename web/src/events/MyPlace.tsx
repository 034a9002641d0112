import { siteUrl } from "../lib/basePathAndBuild";
import type { EventPulse, EventView, EventYou } from "../protocol/messages";
import { isolated, listed, t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { Icon } from "../ui/Icon";
import { useEvent } from "./Following";
import { NameForm } from "./NameForm";
import { comingRound, nameOf, pointsText, roundsToCome } from "./words";

/** What this person can do in the event now: join it, wait, or go to their table. */
export function MyPlace() {
  const { event, pulse, change } = useEvent();
  const { you } = pulse;
  const join = (name: string) => change("POST", "/join", { name });
  if (you?.status === "removed") return <p>{t("entry.removed")}</p>;
  if (!you) {
    return (
      <>
        {event.settings.closed || comingRound(event).final ? (
          <p>{t("tournament.closed")}</p>
        ) : (
          <NameForm label={t("ui.your_name")} verb={t("tournament.join")} onSend={join} />
        )}
        {event.rounds.length > 0 && <small>{t("tournament.already_in")}</small>}
      </>
    );
  }
  const over = event.phase === "over";
  return (
    <>
      {you.place === null ? (
        <h2>{tx("tournament.hello", { name: <bdi>{you.name}</bdi> })}</h2>
      ) : (
        <div>
          <h2>{t("tournament.place", { place: you.place })}</h2>
          <b>
            {tx("tournament.your_points", {
              name: <bdi>{you.name}</bdi>,
              count: you.points,
              points: pointsText(you.points),
            })}
          </b>
        </div>
      )}
      {you.room ? <ToMyTable /> : !over && <p role="status">{whatComesNext(event, pulse, you)}</p>}
      {you.status === "withdrawn" && !over && roundsToCome(event) > 0 && (
        <Button onClick={() => join(you.name)}>{t("tournament.rejoin")}</Button>
      )}
    </>
  );
}

export function ToMyTable() {
  const { you } = useEvent().pulse;
  if (!you?.room) return null;
  return (
    <a class="button main" href={siteUrl(`/room/${you.room}`)}>
      <Icon name="dice" /> {t("tournament.to_table")}
    </a>
  );
}

export function Withdraw() {
  const { event, pulse, change } = useEvent();
  if (pulse.you?.status !== "in" || event.phase === "over" || !roundsToCome(event)) return null;
  const withdraw = () =>
    confirm(() => ({
      title: t("tournament.withdraw_title"),
      text: t("tournament.withdraw_text"),
      verb: t("tournament.withdraw"),
      onYes: () => change("POST", "/withdraw"),
    }));
  return (
    <Button tone="quiet" icon="leave" onClick={withdraw}>
      {t("tournament.withdraw")}
    </Button>
  );
}

function whatComesNext(event: EventView, pulse: EventPulse, you: EventYou): string {
  if (you.status === "withdrawn") return t("tournament.you_withdrew");
  const drawn =
    pulse.phase !== "playing" && event.draw?.tables.find((at) => at.number === you.table);
  if (drawn) {
    const others = drawn.seats.filter(({ player }) => player !== you.player);
    const names = listed(others.map((seat) => isolated(nameOf(seat))));
    return `${t("tournament.you_sit", { table: drawn.number, names })} ${t("tournament.wait")}`;
  }
  if (pulse.phase === "open") {
    return `${t("tournament.joined", { count: pulse.players })} ${t("tournament.wait")}`;
  }
  if (!comingRound(event).final) return t("tournament.wait_next");
  const { final } = event.settings;
  if (!final || pulse.final || event.draw) return t("tournament.you_are_done");
  return t("tournament.wait_final", { count: final });
}
