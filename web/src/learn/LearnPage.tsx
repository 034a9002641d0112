import { useEffect, useState } from "preact/hooks";
import { Table } from "../table/Table";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { MessagePage } from "../ui/MessagePage";
import { Guide } from "./Guide";
import { forgetLesson, LessonSource } from "./lessonSource";

/** Learn to play: a guided game against one bot. It makes no room. */
export default function LearnPage() {
  const [attempt, setAttempt] = useState(0);
  return <Lesson key={attempt} reopen={() => setAttempt(attempt + 1)} />;
}

function Lesson({ reopen }: { reopen: () => void }) {
  const [source] = useState(() => new LessonSource());
  const [failure, setFailure] = useState<Error | null>(null);
  useEffect(() => {
    source.openSaved().catch(setFailure);
    return () => source.close();
  }, []);
  const again = () => {
    source.close();
    forgetLesson();
    reopen();
  };
  if (failure) {
    return (
      <MessagePage title={t("ui.not_loaded_title")} text={failure.message}>
        <Button onClick={reopen}>{t("door.try_again")}</Button>
      </MessagePage>
    );
  }
  if (!source.found.value) return <MessagePage />;
  return (
    <Table source={source} title={t("home.learn")}>
      <Guide source={source} again={again} />
    </Table>
  );
}
