// The address holds the view, as "#section&name=value&name=value", so that a link, a reload and
// Back all show it again. Controls only change the address; followers draw what it says.

let address;
const followers = [];

function readAddress() {
    const [, section = "", rest] = /^#?(?:([^&=]*)(?:&|$))?(.*)$/.exec(location.hash);
    address = {section, values: new URLSearchParams(rest)};
}

function follow(show) {
    followers.push(show);
    show(address.values);
}

// A change to `undefined` removes that name. `amend` keeps the step out of the history.
function go(changes, {section = address.section, amend = false} = {}) {
    const values = new URLSearchParams(address.values);
    for (const [name, value] of Object.entries(changes))
        value === undefined ? values.delete(name) : values.set(name, value);
    if (section === address.section && `${values}` === `${address.values}`)
        return;
    address = {section, values};
    const hash = [section, `${values}`].filter(Boolean).join("&");
    history[amend ? "replaceState" : "pushState"]({}, "", `${location.href.split("#")[0]}#${hash}`);
    followers.forEach(show => show(values));
}

// The browser itself scrolls to where a step of the history was left.
function scrollToNewAddress() {
    if (history.state)
        return;
    byId(address.section)?.scrollIntoView();
    history.replaceState({}, "");
}

const sectionOf = element => [...document.querySelectorAll("h2")].findLast(
    heading => heading.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING)?.id;

readAddress();
addEventListener("DOMContentLoaded", scrollToNewAddress);
addEventListener("popstate", () => {
    readAddress();
    followers.forEach(show => show(address.values));
    scrollToNewAddress();
});
document.addEventListener("click", event => {
    const section = event.target.closest("a[href^='#']")?.hash.slice(1);
    if (!section || event.ctrlKey || event.metaKey || event.shiftKey)
        return;
    event.preventDefault();
    go({}, {section});
    byId(section)?.scrollIntoView();
});
