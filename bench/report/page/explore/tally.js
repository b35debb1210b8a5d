// What two solvers did on the chosen instances, in counts and totals.

// The instances on which both have a figure of the measure.
const pairedOn = (measure, pair, instances) => instances.filter(
    instance => pair.every(solver => Number.isFinite(figureOf(measure, solver, instance))));

// A count alone can favour the solver that loses in all, so each has its total below it.
function measureRows(measure, pair, instances) {
    const paired = pairedOn(measure, pair, instances);
    if (paired.length === 0)
        return [];
    const figures = pair.map(solver => paired.map(instance => figureOf(measure, solver, instance)));
    const sign = measure.isScore ? -1 : 1;
    const wins = i => figures[i].filter((figure, k) => sign * figure < sign * figures[1 - i][k]).length;
    const total = i => figures[i].reduce((a, b) => measure.isPeak ? Math.max(a, b) : a + b) /
                       (measure.isScore ? paired.length : 1);
    const among = `of the ${whole(paired.length)} ${
        measure.isScore ? "with a known solution" : "that both finished"}`;
    return [[`${measure.better}, ${among}`, i => whole(wins(i))],
            [`${measure.combined} on those ${whole(paired.length)}`, i => measure.readable(total(i))]];
}

function pairTally({first, second, measure, instances}) {
    const pair = [first, second];
    const count = test => i => whole(instances.filter(instance => test(pair[i], pair[1 - i], instance)).length);
    // Times that are shares of a batch's say nothing of one instance.
    const measures = [...new Set([measure, ...report.measures.filter(other => other.isScore)])]
        .filter(({unit}) => unit !== "time" || !pair.some(solver => solver.batched));
    const rows = [
        [`${noun}s finished`, count((solver, _, instance) => hasFinished(solver, instance))],
        ["that the other did not", count((solver, other, instance) =>
            hasFinished(solver, instance) && hasRun(other, instance) && !hasFinished(other, instance))],
        ...measures.flatMap(by => measureRows(by, pair, instances)),
    ];
    return html("div", {class: "scroll"}, html(
        "table", {id: "tally"},
        html("thead", {}, html("tr", {}, html("td", {}),
                               pair.map(solver => html("th", {}, solverName(solver))))),
        html("tbody", {}, rows.map(([name, figure]) => html(
            "tr", {}, html("td", {class: "words"}, name), [0, 1].map(i => html("td", {}, figure(i))))))));
}

function describeView(view) {
    const {first, second, instances, conditions, unread, sought} = view;
    if (unread)
        return [html("p", {class: "bad"}, unread.choices ? `No ${noun} here has that ${unread.name}.` :
                     `${unread.name} takes a number, LOW-HIGH, or a list with commas.`)];
    const parts = [html("p", {id: "chosen"}, `${whole(instances.length)} of ${
        instanceCount < report.total ? "the page's " : ""}${counted(instanceCount, noun)}`)];
    if (instances.length === 0)
        return parts;
    if (first !== second)
        parts.push(pairTally(view), html(
            "p", {class: "note"},
            "These are no verdict. In a count the smallest lead weighs as much as the largest, " +
            `and a total can rest on one ${noun}.`));
    const places = [first.place, second.place].sort((a, b) => a - b);
    const verdict = conditions.length === 0 && !sought && report.verdicts[places.join()];
    const where = conditions.map(condition => ` --where ${shellWord(condition)}`).join("");
    if (verdict)
        parts.push(html("div", {class: "verdict", id: "pair-verdict"}, html("p", {}, verdict.replace(/(\d) us\b/g, "$1 µs"))));
    else if (!sought)
        parts.push(html("p", {}, `For a ranking of these ${noun}s:`),
                   commandBox(`${report.command}${where} ${report.results}`));
    return parts;
}
