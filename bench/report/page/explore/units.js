// The files of this folder filter, count and draw. Every judgement comes from the report: ranks,
// verdicts, faults, qualities, and which instances a value of a key chooses.

// Figures to three significant digits, as in the report's tables. ABSENT is "-".
function scaled(value, step, units, digits) {
    if (Number.isNaN(value))
        return "-";
    let unit = 0;
    for (; Math.abs(value) >= 999.5 && unit + 1 < units.length; unit++)
        value /= step;
    const isWhole = (unit === 0 && Number.isInteger(value)) || Math.abs(value) >= 999.5;
    return (isWhole ? Math.round(value) : digits(value)) + units[unit];
}

const padded = value => value.toPrecision(3);
const trimmed = value => Number(value.toPrecision(3));
const unrounded = value => Number(value.toPrecision(9));

const READABLE = {
    time: (ns, digits = padded) => scaled(ns, 1000, [" ns", " µs", " ms", " s"], digits),
    count: (count, digits = padded) =>
        scaled(count, 1000, ["", "k", "M", "G", "T", "P", "E"], digits),
    bytes: (bytes, digits = padded) => scaled(bytes, 1024, [" B", " KiB", " MiB", " GiB"], digits),
    // Only a solution as good as the best may read as 1.
    quality: (share, digits) => Number.isNaN(share) ? "-" : digits ? `${digits(share)}` :
        (share < 1 ? Math.min(share, 0.999) : 1).toFixed(3),
};
const readableRatio = ratio => Number.isFinite(ratio) && ratio >= 0 ? `${trimmed(ratio)}×` : "-";

const whole = count => count.toLocaleString("en");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = word => word[0].toUpperCase() + word.slice(1);
