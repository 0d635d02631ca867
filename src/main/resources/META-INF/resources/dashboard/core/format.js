// Formats numbers and names for display.

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
/** @type {[string, number][]} */
const TIME_UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];
const RESOURCE_NAMES = new Map([
  ["cpu", "CPU"],
  ["memory", "Memory"],
  ["pods", "Pods"],
  ["ephemeral-storage", "Ephemeral storage"],
]);

/** Kubernetes' own spelling of the terms that splitting a code into words would break. */
const TERMS = new Map([
  ["cpu", "CPU"],
  ["cidr", "CIDR"],
  ["numa", "NUMA"],
  ["pre stop", "preStop"],
  ["post start", "postStart"],
  ["daemon set", "DaemonSet"],
  ["stateful set", "StatefulSet"],
  ["config map", "ConfigMap"],
]);
const TERM = new RegExp(`\\b(?:${[...TERMS.keys()].join("|")})\\b`, "gi");

/** @param {number} value */
export const number = (value) => NUMBER.format(value);

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {string} resource */
export const resourceName = (resource) => RESOURCE_NAMES.get(resource) ?? resource;

/** @param {string} resource */
export const isBytes = (resource) => /^(memory$|ephemeral-storage$|hugepages-)/.test(resource);

/** @param {{zone: string}} zone */
export const zoneName = ({ zone }) => zone || "No zone";

/**
 * @param {number} value
 * @param {string} one what follows a 1, such as "pod is"
 * @param {string} many
 */
export function count(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/** @param {number} value */
export function bytes(value) {
  if (value === 0) {
    return "0";
  }
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.abs(value)) / 10));
  return `${number(Number((value / 1024 ** power).toFixed(2)))} ${BYTE_UNITS[power]}`;
}

/**
 * @param {string} resource
 * @param {number} value in base units
 */
export function amount(resource, value) {
  if (resource === "cpu") {
    return count(value, "core");
  }
  return isBytes(resource) ? bytes(value) : number(value);
}

/**
 * @param {number} seconds
 * @param {1 | 2} units as in "3 min" or "3 min 20 s"
 * @returns {string}
 */
export function duration(seconds, units = 2) {
  const first = TIME_UNITS.findIndex(([, size]) => seconds >= size);
  if (first < 0) {
    return "0 s";
  }
  const [name, size] = TIME_UNITS[first];
  const rest = Math.floor(seconds % size);
  const whole = `${Math.floor(seconds / size)} ${name}`;
  const next = TIME_UNITS[first + 1];
  return units === 2 && next && rest >= next[1] ? `${whole} ${duration(rest, 1)}` : whole;
}

/**
 * "PartialDisruption" becomes "Partial disruption", and "OOMKilled" becomes "OOM killed".
 * @param {string} code
 */
export function words(code) {
  return code
    .replace(/(?<=[a-zA-Z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(TERM, (term) => TERMS.get(term.toLowerCase()) ?? term);
}
