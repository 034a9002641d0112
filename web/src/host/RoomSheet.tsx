import { useState } from "preact/hooks";
import { linkTo, me, showError } from "../api/http";
import { spellCode } from "../lib/codes";
import type { HostedRoom, RoomPerson, SeatLink } from "../protocol/messages";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { confirm } from "../ui/Confirm";
import { CopyField } from "../ui/CopyField";
import { Sheet } from "../ui/Sheet";
import { askHost } from "./requests";
import { useRoute } from "./useRoute";

interface Props {
  room: HostedRoom;
  onChange: () => unknown;
  onClose: () => void;
}

export function RoomSheet({ room: { code, phase }, onChange, onClose }: Props) {
  const path = `/rooms/${code}`;
  const [people, loadPeople] = useRoute<RoomPerson[]>(`${path}/people`);
  const [links, setLinks] = useState<SeatLink[] | null>(null);
  const changed = () => {
    // A ban or an end takes seats away.
    setLinks(null);
    return Promise.all([loadPeople(), onChange()]);
  };
  const asking = (verb: () => string, text: () => string, work: () => Promise<unknown>) => () =>
    confirm(() => ({
      title: verb(),
      text: text(),
      verb: verb(),
      waits: true,
      onYes: () => work().catch(showError),
    }));
  const ban = ({ number, name }: RoomPerson) =>
    asking(
      () => t("hosting.ban"),
      () => t("hosting.ban_text", { name: isolated(name) }),
      () => askHost("POST", `${path}/people/${number}/ban`).then(changed),
    );
  const end = asking(
    () => t("hosting.end"),
    () => t("hosting.end_text"),
    () => askHost("POST", `${path}/end`).then(changed),
  );
  const remove = asking(
    () => t("hosting.delete"),
    () => t("hosting.delete_text"),
    () => askHost("DELETE", path).then(onChange).then(onClose),
  );
  const makeLinks = () => askHost<SeatLink[]>("POST", `${path}/links`).then(setLinks, showError);
  return (
    <Sheet title={t("hosting.room", { code: spellCode(code) })} onClose={onClose}>
      <div class="stack">
        {people instanceof Error && <p class="warning">{people.message}</p>}
        {Array.isArray(people) && !people.length && <p class="muted">{t("hosting.no_people")}</p>}
        {Array.isArray(people) &&
          people.map((person) => (
            <div key={person.number} class="row">
              <span class="grow">
                <bdi>{person.name}</bdi> {person.hosts && <span class="tag">{t("tag.host")}</span>}{" "}
                {!person.plays && <span class="tag">{t("tag.watching")}</span>}
              </span>
              {person.you ? (
                <span class="tag">{t("tag.you")}</span>
              ) : (
                <Button small label={`${t("hosting.ban")}: ${person.name}`} onClick={ban(person)}>
                  {t("hosting.ban")}
                </Button>
              )}
            </div>
          ))}
        {links && <SeatLinks links={links} />}
        <div class="row wrap">
          {phase !== "over" && !links && <Button onClick={makeLinks}>{t("hosting.links")}</Button>}
          {phase === "live" && <Button onClick={end}>{t("hosting.end")}</Button>}
          <Button tone="danger" onClick={remove}>
            {t("hosting.delete")}
          </Button>
        </div>
      </div>
    </Sheet>
  );
}

function SeatLinks({ links }: { links: SeatLink[] }) {
  return (
    <>
      <p class="warning">{t(links.length ? "hosting.links_help" : "hosting.no_links")}</p>
      {links.length > 0 && me.value?.origin === null && (
        <p class="warning">{t("invite.nobody_can")}.</p>
      )}
      {links.map(({ name, link }) => (
        <div key={link}>
          <bdi>{name}</bdi>
          <CopyField
            label={t("people.seat_link_named", { name })}
            text={linkTo(link.slice(link.lastIndexOf("/room/")))}
          />
        </div>
      ))}
    </>
  );
}
