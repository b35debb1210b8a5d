// Any two solvers on any of the instances: the choices, and what follows from them.

const FILTERS_IN_VIEW = 12; // the others are folded away

function choicesForm(menus, filters, find) {
    const fields = filters.map(({key, control}) => field(key.name, control));
    const folded = fields.splice(FILTERS_IN_VIEW);
    const clear = button("Clear filters", () => go(Object.fromEntries(
        [...filters.map(({control}) => control), find].map(({id}) => [id, undefined]))));
    let typedInto; // all that is typed into one field at a time is one step of the history
    const change = ({target, type}) => {
        go({[target.id]: target.value || undefined},
           {section: "explore", amend: typedInto === target && address.values.has(target.id)});
        typedInto = type === "input" && !target.options ? target : undefined;
    };
    return html(
        "form", {id: "choices", autocomplete: "off", submit: event => event.preventDefault(),
                 input: change, change},
        html("div", {}, ["First solver", "Second solver", "Measure"].map((name, i) =>
            fill(field(name, menus[i]), {hidden: menus[i].length < 2}, []))),
        html("div", {}, fields, field("name contains", find), clear),
        folded.length > 0 && html("details", {}, html("summary", {}, counted(folded.length, "more filter")),
                                  html("div", {}, folded)));
}

// Sets the controls as the address has them, and gives what they then choose.
function viewOf(values, menus, filters, find) {
    for (const [i, control] of menus.entries()) {
        control.value = values.get(control.id);
        if (control.selectedIndex < 0 || !values.has(control.id))
            control.selectedIndex = report.pair[i] ?? 0;
    }
    for (const control of [...filters.map(filter => filter.control), find]) {
        const text = values.get(control.id) ?? "";
        if (control.value !== text || control.selectedIndex < 0)
            control.value = text;
        if (text)
            control.closest("details")?.setAttribute("open", "");
    }
    const [first, second] = menus.map(({selectedIndex}) => report.solvers[selectedIndex]);
    const view = {first, second, measure: report.measures[menus[2].selectedIndex],
                  sought: find.value.trim(), ...applyFilters(filters, values)};
    const sought = view.sought.toLowerCase();
    if (sought)
        view.instances = view.instances.filter(i => report.ids[i].toLowerCase().includes(sought));
    return view;
}

function startExplorer() {
    const names = report.solvers.map(solver => solver.name);
    const menus = [menu("first", names), menu("second", names),
                   menu("measure", report.measures.map(measure => measure.name))];
    const filters = report.keys.filter(key => key.selects && varies(key)).map(keyFilter);
    const find = html("input", {id: "find", type: "search"});
    const choices = choicesForm(menus, filters, find);
    const figure = html("figure", {id: "pair"});
    const counts = html("div", {id: "counts", "aria-live": "polite"});
    const rows = html("div", {});
    let view, shownChoices, shownOrder, width;

    const draw = () => {
        figure.hidden = view.first === view.second || view.instances.length === 0;
        if (figure.hidden)
            return;
        width = figure.clientWidth;
        const parts = drawScatter(view, width);
        figure.replaceChildren(...parts, ...parts[0].viewBox ? [figureTools(figure)] : []);
    };
    addEventListener("resize", () => figure.clientWidth !== width && draw());
    byId("explorer").replaceChildren(choices, html("div", {class: "beside"}, figure, counts), rows);
    // What has not changed is left alone, so that it keeps the focus and its scrolling.
    follow(values => {
        const chosen = JSON.stringify([...choices.elements].map(({id}) => values.get(id)));
        if (chosen !== shownChoices) {
            view = viewOf(values, menus, filters, find);
            counts.replaceChildren(...describeView(view));
            draw();
        }
        if (chosen !== shownChoices || values.get("sort") !== shownOrder)
            showRows(rows, view, values.get("sort"));
        [shownChoices, shownOrder] = [chosen, values.get("sort")];
    });
}

startExplorer();
startDialog();
