// One solver against another, a point for each instance, drawn at the width that there is.

const MOST_POINTS = 2000;
const BORDER = 0.1; // the share of an axis that is set aside for 0, and for runs not finished
const LINE = 18;
const REACH = 24;   // in pixels, from a tap to the point that it picks

// Each scale gives the share of the way along it of a finite value, and the values of its tics.
function logScale(least, most, mostTics) {
    const low = most > 0 ? Math.floor(Math.log10(least)) : 0;
    const high = Math.max(low + 1, Math.ceil(Math.log10(most)));
    const tics = [];
    for (let power = low; power <= high; power += Math.ceil((high - low) / mostTics))
        tics.push(10 ** power);
    return {share: value => (Math.log10(value) - low) / (high - low), tics};
}

function linearScale(least, most, mostTics) {
    const span = Math.max(most - least, 0.01 * Math.abs(most)) || 1;
    const decade = 10 ** Math.floor(Math.log10(span / mostTics));
    const step = decade * [1, 2, 5, 10].find(factor => factor * decade >= span / mostTics);
    const high = Math.ceil(most / step - 1e-9), low = Math.min(high - 1, Math.floor(least / step + 1e-9));
    return {share: value => Math.max(0, Math.min(1, (value / step - low) / (high - low))),
            tics: Array.from({length: high - low + 1}, (_, i) => (low + i) * step)};
}

// Logarithmic, but for scores and for figures that go below 0.
function axisOf(points, measure, mostTics) {
    const values = points.flatMap(({x, y}) => [x, y]);
    const linear = measure.isScore || values.some(value => value < 0);
    const hasZero = !linear && values.includes(0), hasUnfinished = values.includes(Infinity);
    const inside = values.filter(value => value < Infinity && (linear || value > 0));
    const border = Math.max(BORDER, 0.8 / mostTics);
    const [start, end] = [hasZero ? border : 0, hasUnfinished ? 1 - border : 1];
    const scale = (linear ? linearScale : logScale)(
        inside.reduce((a, b) => Math.min(a, b), inside[0] ?? 0),
        inside.reduce((a, b) => Math.max(a, b), inside[0] ?? 0), mostTics * (end - start));
    const share = value => hasZero && value === 0 ? 0 : value === Infinity ? 1 :
        start + (end - start) * scale.share(value);
    const tics = scale.tics.map(value => [value, measure.readable(value, linear ? unrounded : trimmed)]);
    return {share, tics: tics.concat(hasZero ? [[0, "0"]] : [],
                                     hasUnfinished ? [[Infinity, "DNF"]] : [])};
}

// Keeps the first point in each square of the finest grid that leaves few enough.
function thin(points, share) {
    const shares = points.map(({x, y}) => [share(x), share(y)]);
    let kept = points;
    for (let side = 256; kept.length > MOST_POINTS; side = Math.floor(side * 0.75)) {
        const taken = new Uint8Array((side + 1) ** 2);
        kept = points.filter((_, i) => {
            const square = Math.floor(shares[i][0] * side) * (side + 1) +
                           Math.floor(shares[i][1] * side);
            return !taken[square] && (taken[square] = 1);
        });
    }
    return kept;
}

function axisTitle(measure, solver, pixels) {
    const room = Math.max(8, Math.floor(pixels / 7.5) - measure.name.length - solver.caveat.length);
    const letters = [...solver.name];
    if (letters.length > room)
        letters.splice(room / 2, letters.length - room + 1, "…");
    return `${measure.name}: ${letters.join("")}${solver.caveat}`;
}

// Which instances these are, in lines. It is part of the drawing, so that a saved one says it too.
function captionLines({instances, conditions, sought}, pixels) {
    const chosen = [report.selection, ...conditions, sought && `name contains ${sought}`].filter(Boolean);
    if (chosen.length === 0)
        return [];
    const text = `${counted(instances.length, noun)}: ${chosen.join(", ").replace(/\s/g, " ")}`;
    const most = Math.floor(pixels / 8);
    return text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S{${most}}`, "gu"));
}

function drawScatter(view, width) {
    const {first, second, measure} = view;
    const points = view.instances.map(instance => ({
        instance, x: figureOf(measure, first, instance), y: figureOf(measure, second, instance),
    })).filter(({x, y}) => !Number.isNaN(x) && !Number.isNaN(y));
    if (points.length === 0)
        return [html("p", {class: "note"}, `No ${noun} here has this figure for both solvers.`)];

    const [left, top, side] = [72, 12, width - 96];
    const axis = axisOf(points, measure, side / 56);
    const across = value => left + side * axis.share(value);
    const down = value => top + side * (1 - axis.share(value));
    const text = (x, y, anchor, words, more = {}) =>
        svg("text", {x, y, "text-anchor": anchor, ...more}, words);
    const drawn = thin(points, axis.share);
    const radius = drawn.length > 500 ? 2.6 : 3.6;
    const mark = ({instance, x, y}) => svg(
        "circle", {class: "dot", cx: across(x).toFixed(1), cy: down(y).toFixed(1), r: radius,
                   "data-instance": instance, ...(x + y < Infinity ? {} : {"fill-opacity": 0})},
        svg("title", {}, `${report.ids[instance]}`));
    const pick = event => {
        const frame = event.currentTarget.getBoundingClientRect();
        const distance = ({x, y}) => Math.hypot(frame.left + across(x) - event.clientX,
                                                frame.top + down(y) - event.clientY);
        const nearest = drawn.reduce((a, b) => distance(b) < distance(a) ? b : a);
        if (!event.target.closest("[data-instance]") && distance(nearest) < REACH)
            openInstance(nearest.instance);
    };
    const caption = captionLines(view, width);
    const height = top + side + 46 + LINE * caption.length;
    const drawing = svg(
        "svg", {width, height, viewBox: `0 0 ${width} ${height}`, role: "img", click: pick,
                "aria-label": `${measure.name}: ${second.name} against ${first.name}`,
                "font-family": "sans-serif", "font-size": 12},
        axis.tics.flatMap(([value, label]) => [
            svg("path", {class: "grid", stroke: "#e4e4e4",
                         d: `M${across(value)} ${top}v${side}M${left} ${down(value)}h${side}`}),
            text(across(value), top + side + 18, "middle", label),
            text(left - 7, down(value) + 4, "end", label),
        ]),
        svg("g", {class: "frame", fill: "none", stroke: "#444"},
            svg("rect", {x: left, y: top, width: side, height: side}),
            svg("path", {d: `M${left} ${top + side}l${side} ${-side}`, "stroke-dasharray": "4 4"})),
        text(left + side / 2, top + side + 38, "middle", axisTitle(measure, first, side)),
        caption.map((line, i) => text(width / 2, top + side + 40 + LINE * (i + 1), "middle", line,
                                      {class: "selection"})),
        text(-top - side / 2, 14, "middle", axisTitle(measure, second, side),
             {transform: "rotate(-90)"}),
        svg("g", {class: "dots", fill: "#0072B2", stroke: "#0072B2", "fill-opacity": 0.45,
                  "stroke-opacity": 0.7}, drawn.map(mark)));
    const thinning = `Thinned to ${whole(drawn.length)} of ${whole(points.length)} points: crowded ` +
                     "places keep one each, so outliers remain but density is lost.";
    return drawn.length < points.length ? [drawing, html("figcaption", {}, thinning)] : [drawing];
}
