// The filters, each of which stands for one --where of `holedox report`.

const ALL = "(all)";
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/.source;
const RANGE = new RegExp(`^(${NUMBER})(?:\\s*[-–]\\s*(${NUMBER}))?$`, "i");

// A key of words has a menu, and the report has said which values each of its entries chooses.
function menuCondition(key, text) {
    const chosen = new Map(key.choices).get(text);
    return chosen && {text, chosen: new Set(chosen)};
}

// A key of numbers takes numbers and ranges. They are written again as --where takes them.
function rangeCondition(key, text) {
    const ranges = text.split(",").filter(item => item.trim()).map(item => {
        const [, low, high = low] = RANGE.exec(item.trim()) ?? [];
        return [Number(low), Number(high)];
    });
    if (ranges.length === 0 || !ranges.every(([low, high]) => low <= high))
        return undefined;
    const chosen = new Set();
    key.values.map(Number).forEach((value, code) =>
        ranges.some(([low, high]) => value >= low && value <= high) && chosen.add(code));
    return {text: ranges.map(([low, high]) => low < high ? `${low}-${high}` : low).join(), chosen};
}

function keyFilter(key) {
    const id = `where-${key.name}`;
    if (key.choices) {
        const control = menu(id, [ALL, ...key.choices.map(([text]) => text)]);
        control.options[0].value = "";
        for (const option of key.labels ? control.options : [])
            option.text = key.labels[key.values.indexOf(option.value)] ?? option.text;
        return {key, control, read: menuCondition};
    }
    const numbers = key.values.filter(value => value !== NO_VALUE).map(Number);
    const [least, most] = [numbers[0], numbers.at(-1)].map(
        number => Number.isInteger(number) ? number : trimmed(number));
    const placeholder = `${least}-${most}`;
    const control = html("input", {id, placeholder, style: `min-width:${placeholder.length + 3}ch`,
                                   title: "A number, LOW-HIGH, or a list with commas"});
    return {key, control, read: rangeCondition};
}

// Gives the instances that pass, and the same choice as conditions for --where. A filter that
// cannot be read is marked, and lets nothing pass.
function applyFilters(filters, values) {
    let instances = report.ids.map((_, instance) => instance);
    let unread;
    const conditions = [];
    for (const {key, control, read} of filters) {
        const typed = values.get(control.id) ?? "";
        const condition = typed.trim() ? read(key, typed) : null;
        control.setAttribute("aria-invalid", condition === undefined);
        if (condition === null)
            continue;
        unread ??= condition ? undefined : key;
        instances = instances.filter(instance => condition?.chosen.has(key.codes[instance]));
        conditions.push(`${key.name}=${condition?.text}`);
    }
    return {instances, conditions, unread};
}
