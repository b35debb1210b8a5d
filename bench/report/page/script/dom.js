// The files of this folder are joined into one script, which any page can use, in the order of
// Makefile.inc. Those of explore/ follow it on the report's page.
"use strict";

const SVG = "http://www.w3.org/2000/svg";

const byId = id => document.getElementById(id);

// Strings among the children become text, never markup. Attributes that are false are left out.
function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function")
            node.addEventListener(name, value);
        else if (value !== false)
            node.setAttribute(name, value);
    }
    node.append(...children.flat().filter(child => child !== false));
    return node;
}

const html = (tag, attributes, ...children) =>
    fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS(SVG, tag), attributes, children);

const button = (text, click) => html("button", {type: "button", class: "tool", click}, text);
const field = (name, control) => html("label", {}, html("span", {}, name), control);
const menu = (id, texts) =>
    html("select", {id}, texts.map(text => html("option", {value: text}, text)));

const solverName = solver => [
    html("i", {class: "swatch", style: `background:${solver.colour}`}),
    html("bdi", {}, solver.name),
];

function shellWord(text) {
    return /^[\w.,:=+\/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

// The command stays selected, so that the keyboard can copy it where a script may not.
function commandBox(command) {
    const text = html("pre", {}, command);
    const copy = button("Copy", () => {
        getSelection().selectAllChildren(text);
        navigator.clipboard?.writeText(command).then(() => copy.textContent = "Copied", () => {});
    });
    return html("div", {class: "command"}, text, copy);
}
