import { useState } from "preact/hooks";
import { enter, requestId, showError } from "../../api/http";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";

interface Props {
  code: string;
  step: number;
  seat: number;
  small?: boolean;
}

/** Opens a game at one decision of the game in room `code`. */
export function TryAgain({ code, step, seat, small }: Props) {
  const [request] = useState(requestId);
  const [opening, setOpening] = useState(false);
  const open = async () => {
    if (opening) return;
    setOpening(true);
    await enter(`/api/rooms/${code}/retry`, { step, seat, request }).catch(showError);
    setOpening(false);
  };
  return (
    <Button small={small} class="grow" icon="back" onClick={open}>
      {opening ? t("replay.setting_up") : t("coach.try_again")}
    </Button>
  );
}
