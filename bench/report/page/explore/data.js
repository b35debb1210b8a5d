// What data.c wrote. An instance is an index into `report.ids` and into every column.

const ABSENT = 0 / 0; // not a number, so that it passes through sums and fails comparisons
const NO_VALUE = "(none)";
const [BASE, DIGITS, LAST_DIGITS] = [30, "=".charCodeAt(), "]".charCodeAt()];
const report = JSON.parse(byId("data").textContent);
const instanceCount = report.ids.length;
const noun = report.noun;

// Codes are one number that all instances share, or the digits that rows.c describes.
function decode(column) {
    const codes = new Float64Array(instanceCount);
    if (typeof column === "number")
        return codes.fill(column);
    for (let at = 0, instance = 0, weight = 1; at < column.length; at++) {
        const code = column.charCodeAt(at);
        const last = code >= LAST_DIGITS;
        codes[instance] += weight * (code - (last ? LAST_DIGITS : DIGITS));
        weight = last ? 1 : weight * BASE;
        instance += last;
    }
    return codes;
}

// A code is 0 for no figure. Otherwise it is 1 more than the figure, or than its place in `values`.
const decodeFigures = ({codes, values}) =>
    decode(codes).map(code => code === 0 ? ABSENT : values ? values[code - 1] : code - 1);

// Gives an instance's answer: a number, words such as "UNSAT", or null.
function decodeAnswers({codes, values}, otherwise) {
    const decoded = decode(codes);
    return instance => decoded[instance] ? values[decoded[instance] - 1] : otherwise(instance);
}

const knownAnswer = report.answers && decodeAnswers(report.answers.known, () => null);
for (const key of report.keys)
    key.codes = decode(key.codes);
for (const [place, solver] of report.solvers.entries()) {
    solver.place = place;
    solver.outcome = decode(solver.outcome);
    solver.remark = decode(solver.remark);
    solver.answer = report.answers && decodeAnswers(solver.answer, knownAnswer);
}
for (const measure of report.measures) {
    measure.figures = measure.figures.map(column => column && decodeFigures(column));
    measure.readable = READABLE[measure.unit];
}

// A parameter that one family always has, and the others lack, says no more than the family does.
const varies = key => key.values.filter(value => key.choices || value !== NO_VALUE).length > 1;
const keyValue = (key, instance) => key.values[key.codes[instance]];
const outcomeOf = (solver, instance) => report.outcomes[solver.outcome[instance]];
const remarkOn = (solver, instance) => report.remarks[solver.remark[instance]];
const hasFinished = (solver, instance) => outcomeOf(solver, instance).finished;
const hasRun = (solver, instance) => outcomeOf(solver, instance).started;

function readableKey(key, instance) {
    const value = keyValue(key, instance);
    if (value === NO_VALUE)
        return "-";
    if (key.choices)
        return key.labels?.[key.codes[instance]] ?? value;
    return Number.isInteger(Number(value)) ? value : `${Number(Number(value).toPrecision(6))}`;
}

// Infinity where the solver ran and did not finish, and ABSENT where there is no such figure.
function figureOf(measure, solver, instance) {
    const figures = measure.figures[solver.place];
    if (!figures || !hasRun(solver, instance))
        return ABSENT;
    return measure.isScore || hasFinished(solver, instance) ? figures[instance] : Infinity;
}

function readableFigure(measure, solver, instance) {
    const remark = remarkOn(solver, instance).words;
    if (!measure.isScore && !hasFinished(solver, instance))
        return remark || outcomeOf(solver, instance).name;
    return measure.readable(figureOf(measure, solver, instance)) + (remark && ` (${remark})`);
}
