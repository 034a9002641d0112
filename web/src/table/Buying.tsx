import { money } from "../app/money";
import { DeedCard, SetHolders } from "../board/DeedCard";
import { SPACES } from "../protocol/facts";
import { Scroller } from "../ui/Scroller";
import { useTable } from "./desk";

export function Buying({ space }: { space: number }) {
  const { info, view } = useTable();
  return (
    <div class="showcase buying">
      <DeedCard index={space} />
      <Scroller class="panel stack" says="For sale">
        <div>
          <h2 class="eyebrow">For sale</h2>
          <p class="sum">{money(SPACES[space].price)}</p>
        </div>
        <h3 class="eyebrow">Its set</h3>
        <SetHolders narrow index={space} view={view} players={info.seats} />
      </Scroller>
    </div>
  );
}
