// What every page has: a theme, tabs, tables that sort, and buttons that save and copy.

// The theme is the reader's own, so it stays out of the address. A browser may refuse to store it.
function storedTheme(chosen) {
    try {
        if (chosen)
            localStorage.setItem("holedox-theme", chosen);
        return localStorage.getItem("holedox-theme") ?? "";
    } catch {
        return chosen ?? "";
    }
}

function addThemeSwitch() {
    const style = document.documentElement.style;
    style.colorScheme = storedTheme();
    const isDark = () => style.colorScheme ? style.colorScheme === "dark"
                                           : matchMedia("(prefers-color-scheme: dark)").matches;
    const name = () => isDark() ? "Light theme" : "Dark theme";
    const change = button(name(), () => {
        style.colorScheme = storedTheme(isDark() ? "light" : "dark");
        change.textContent = name();
    });
    byId("top")?.append(fill(change, {id: "theme"}, []));
}

// Shows only the children that belong to the chosen tab.
function addTabs(parent, index) {
    const panes = [...parent.querySelectorAll("[data-tab]")];
    const names = [...new Set(panes.map(pane => pane.dataset.tab))];
    if (names.length < 2)
        return;
    const key = `tab-${index + 1}`;
    const tabs = names.map(name => button(name, () => go({[key]: name}, {section: sectionOf(parent)})));
    parent.before(html("div", {class: "tools tabs"}, tabs));
    follow(values => {
        const name = names.includes(values.get(key)) ? values.get(key) : names[0];
        panes.forEach(pane => pane.hidden = pane.dataset.tab !== name);
        tabs.forEach(tab => tab.setAttribute("aria-pressed", tab.textContent === name));
    });
}

addThemeSwitch();
document.querySelectorAll(".tabbed").forEach(addTabs);
for (const figure of document.querySelectorAll("figure"))
    figure.append(figureTools(figure));
for (const table of document.querySelectorAll(".sortable")) {
    table.parentElement.after(tableTools(table));
    makeSortable(table);
}
for (const command of document.querySelectorAll("pre:not(.preview)"))
    command.replaceWith(commandBox(command.textContent));
