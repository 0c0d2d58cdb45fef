// @ts-check
// Under `greenroom serve`: new builds and edited files.

import { readBuild } from "./build.js";
import { downloadJson } from "./download.js";
import { hideMessage, showMessage } from "./notices.js";
import { explainFailure } from "./services.js";
import { hasStopped } from "./show.js";
import { Stage, pause } from "./stage.js";

/** @typedef {{ built?: null, errors?: string, changed?: string }} News */

/** @param {import("./show.js").Show} [show] none if the game could not start */
export async function followServer(show) {
  const url = new URL("news", location.href);
  for (;;) {
    const answer = await downloadJson(url).catch(() => undefined);
    if (!answer) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      continue;
    }
    url.searchParams.set("since", answer.next);
    /** @type {News[]} */
    const news = answer.news;
    if (!show || (hasStopped() && !show.lastGoodState)) {
      // A game that has never run has nothing to lose.
      if (news.some(({ errors }) => errors === undefined)) location.reload();
      continue;
    }
    // The file may be what a refused build was missing.
    if (news.some(({ changed }) => changed !== undefined)) lastTried = "";
    // A build may have finished before the first answer, and one that failed later says more.
    await takeUpLatestBuild(show);
    for (const { built, errors, changed } of news) {
      if (changed !== undefined) show.use((player) => player.changed(changed));
      if (errors !== undefined) showMessage(`The edit does not build, and the old code plays on.\n\n${errors}`);
      if (built !== undefined && show.stage.stamp === lastTried) hideMessage();
    }
  }
}

let lastTried = "";

/** Starts the new build beside the old, and exchanges them only once it has the state. @param {import("./show.js").Show} show */
async function takeUpLatestBuild(show) {
  let next;
  try {
    const build = await readBuild();
    if (build.stamp === show.stage.stamp || build.stamp === lastTried) return;
    lastTried = build.stamp;
    next = await Stage.open(build, show.stage.renderer);
    // The old build plays on while the new one downloads its assets.
    for (let state = show.state(); state && !next.player.adopt(state, show.wasPaused); state = show.state()) {
      await pause();
    }
    hideMessage();
    show.present(next);
  } catch (error) {
    next?.close();
    showMessage(`The new code was refused, and the old code plays on.\n\n${explainFailure(error)}`);
  }
}
