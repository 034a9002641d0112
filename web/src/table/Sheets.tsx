import { useEffect } from "preact/hooks";
import { largeStage } from "../lib/screen";
import { toast } from "../lib/toast";
import { loadExtraMessages } from "../text/language";
import { t } from "../text/t";
import { lazy } from "../ui/lazy";
import { Sheet } from "../ui/Sheet";
import { Titled, tradeTitle } from "./Panels";
import { editingOf } from "./trade/editing";
import { TradeEditor } from "./trade/TradeEditor";
import { useTable } from "./ui_state";

const OpenSheet = lazy(
  () => import("./OpenSheet"),
  (failed) => failed && <NotLoaded />,
);

/** Whatever is open over the table. */
export function Sheets() {
  const table = useTable();
  const { desk, view } = table;
  const editing = !largeStage.value && editingOf(table);
  const sheet = desk.sheet.value;
  const underWay = view.turns > view.players.length;
  useEffect(() => {
    if (underWay) fetchAhead();
  }, [underWay]);
  return (
    <>
      {editing && (
        <Sheet full title={<Titled>{tradeTitle(editing)}</Titled>} onClose={() => desk.open(null)}>
          <TradeEditor editing={editing} />
        </Sheet>
      )}
      {sheet && <OpenSheet sheet={sheet} />}
    </>
  );
}

/** The first round does without these. After it they are at hand, even if the signal drops. */
function fetchAhead(): void {
  const parts = [import("./OpenSheet"), import("./manage/Planner"), import("./trade/Editor")];
  void Promise.allSettled([...parts, loadExtraMessages()]);
}

function NotLoaded() {
  const { desk } = useTable();
  useEffect(() => {
    toast(t("ui.not_loaded"));
    desk.show(null);
  }, []);
  return null;
}
