import { el } from "/static/js/table/dom.js";

export const scoreIcon = "star";
export const howToWin = "Most right answers wins.";
export const scoreLabel = (score) => `${score}`;

export function create(stage) {
  return {
    render({ view }) {
      const number = 2 * view.number + view.extra;
      const say = () => stage.canPlay() && stage.play({ type: "say", number });
      stage.centre.replaceChildren(el("button.button.say", { click: say }, `${number}`));
    },
  };
}
