import { t } from "../text/t";
import { MessagePage } from "../ui/MessagePage";

export default function AnalysisPage() {
  return <MessagePage title={t("ui.no_page_title")} text={t("ui.no_page")} />;
}
