// One instance in a dialog: what it is, each solver's run, and the commands that run it alone.

function runTable(instance, detail) {
    const run = solver => detail?.runs[solver.place] ?? {};
    const answers = report.answers;
    const columns = [
        ["Outcome", solver => remarkOn(solver, instance).words || outcomeOf(solver, instance).name],
        [answers?.name, solver => answers && (run(solver).words ?? solver.answer(instance))],
        ...report.measures.map(measure => [measure.name, solver =>
            measure.readable(measure.figures[solver.place]?.[instance] ?? ABSENT)]),
        ["Memory", solver => READABLE.bytes(run(solver).bytes ?? ABSENT)],
        [answers?.bound, solver => run(solver).bound],
    ].map(([name, text]) => [name, report.solvers.map(solver => `${text(solver) ?? "-"}`)])
     .filter(([, texts]) => texts.some(text => text !== "-"));
    const row = solver => html(
        "tr", {class: remarkOn(solver, instance).fault && "bad"},
        html("td", {class: "words"}, solverName(solver), html("div", {class: "note"}, solver.caveat)),
        columns.map(([, texts]) => html("td", {}, texts[solver.place])));
    return html("div", {class: "scroll"}, html(
        "table", {id: "runs"},
        html("thead", {}, html("tr", {}, html("th", {class: "words"}, "Solver"),
                               columns.map(([name]) => html("th", {}, name)))),
        html("tbody", {}, report.solvers.map(row))));
}

// Gives the picture and a sentence on it.
function pictureOf(detail) {
    if (detail?.stones !== undefined)
        return [drawBoard(detail), boardKey(detail)];
    if (detail?.preview !== undefined)
        return [html("pre", {class: "preview"}, detail.preview), "The file is shown by its first lines."];
    if (report.drawCommand)
        return [false, "This drawing was left out to keep the page small. The last command below draws it."];
    return [false, detail ? "" : `The details of this ${noun} were left out to keep the page small.`];
}

// Results hold their puzzles. Any other instance is a file, and its id is its path.
function commandsOf(instance, detail) {
    const id = report.ids[instance];
    const alone = command => command && (report.holdsInstances
        ? `${command} --id ${shellWord(id)} ${report.results}` : `${command} ${shellWord(id.replace(/^-/, "./-"))}`);
    const runs = report.solvers.flatMap(solver => {
        const command = detail?.runs[solver.place].command ?? alone(solver.command);
        return command ? [html("p", {}, solverName(solver)), commandBox(command)] : [];
    });
    return [...runs.length ? [html("h4", {}, "Run it alone"), ...runs] : [],
            ...report.drawCommand ? [html("h4", {}, "Draw it in a terminal"),
                                     commandBox(alone(report.drawCommand))] : []];
}

// Two instances may have one id, and the address then has the row too.
function openInstance(instance) {
    const id = report.ids[instance];
    go({open: id, row: report.ids.indexOf(id) === instance ? undefined : instance});
}

const closeInstance = () => go({open: undefined, row: undefined});

function describeInstance(instance) {
    const detail = report.details[instance];
    const facts = report.keys.filter(key => keyValue(key, instance) !== NO_VALUE)
                             .map(key => `${key.name} ${readableKey(key, instance)}`);
    const reasons = report.solvers.flatMap(solver => (detail?.runs[solver.place].reasons ?? []).map(
        reason => html("p", {}, solverName(solver), `: ${reason}`)));
    const [picture, legend] = pictureOf(detail);
    return html(
        "div", {},
        html("header", {}, html("h3", {id: "instance-name"}, report.ids[instance]),
             button("Close", closeInstance)),
        html("p", {class: "note facts"}, facts.join(", ")),
        html("div", {class: "beside"}, picture, runTable(instance, detail)),
        html("p", {class: "note"}, legend), reasons, commandsOf(instance, detail));
}

function startDialog() {
    const dialog = byId("instance");
    let shown = -1;
    dialog.addEventListener("close", () => dialog.open || closeInstance());
    document.addEventListener("click", ({target}) => {
        const chosen = target.closest("[data-instance]");
        if (chosen)
            openInstance(Number(chosen.dataset.instance));
        else if (target === dialog) // its backdrop
            closeInstance();
    });
    follow(values => {
        const instance = report.ids.indexOf(values.get("open"), Number(values.get("row")));
        if (instance === shown)
            return;
        shown = instance;
        if (instance < 0)
            return dialog.close();
        dialog.replaceChildren(describeInstance(instance));
        if (!dialog.open)
            dialog.showModal();
        dialog.scrollTop = 0;
    });
}
