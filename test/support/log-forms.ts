// The forms in which people save a log, written from each service's documented output.

import Papa from "papaparse";
import { stringify } from "yaml";

const START = Date.UTC(2027, 0, 2, 4);
const iso = (time) => new Date(time).toISOString();
const pretty = (value) => JSON.stringify(value, null, 2);
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const escapeHtml = (text) => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
const linesOf = (log) => log.trimEnd().split("\n");
const eachLine = (log, change) => `${linesOf(log).map(change).join("\n")}\n`;

/** A shipper makes an event of each line, or keeps a trace together with the log line above it. */
function eventsOf(log, { multiline }) {
  const texts = multiline ? log.trimEnd().split(/\n(?=\d\d\/\d\d\/\d\d )/) : linesOf(log);
  return texts.map((text, index) => ({ text, time: START + 7 * index }));
}

const exported = (write) => (log, choices) => {
  const events = eventsOf(log, choices);
  return write(choices.newestFirst ? events.reverse() : events, choices);
};
const csv = (fields, row, title = "") =>
  exported((events, { delimiter, crlf }) => {
    const options = { delimiter, newline: crlf ? "\r\n" : "\n", header: fields !== null };
    return title + Papa.unparse(fields ? { fields, data: events.map(row) } : events.map(row), options);
  });
const insightsRow = ({ text, time }) => [
  { field: "@timestamp", value: iso(time).replace("T", " ").slice(0, -1) },
  { field: "@message", value: text },
  { field: "@ptr", value: "CmAKJw" },
];

function breakAt(line, columns) {
  return line.match(new RegExp(`.{1,${columns}}`, "g"))?.join("\n") ?? "";
}

/** As `fold -s`: after the last space that fits, or at the width if there is none. */
function breakBetweenWords(line, columns) {
  const parts = [];
  let rest = line;
  while (rest.length > columns) {
    const end = rest.lastIndexOf(" ", columns - 1) + 1 || columns;
    parts.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...parts, rest].join("\n");
}

/** Each takes a log and `{ multiline, newestFirst, delimiter, crlf, columns }`, and uses the choices that apply to it. */
export const LOG_FORMS = {
  "CloudWatch CSV": csv(["timestamp", "message"], ({ text, time }) => [time, `${text}\n`]),
  "Logs Insights CSV": csv(["@timestamp", "@message", "@logStream"], ({ text, time }) => [iso(time), text, "jr_1"]),
  "Datadog CSV": csv(["Date", "Host", "Service", "Content"], ({ text, time }) => [iso(time), "ip-1", "spark", text]),
  "Splunk CSV": csv(["_raw", "_time", "host"], ({ text, time }) => [text, iso(time), "ip-1"]),
  "CSV below a title": csv(["Zeit", "Eintrag"], ({ text, time }) => [iso(time), text], "Export of job 7\n\n"),
  "CSV with no header": csv(null, ({ text, time }) => [iso(time), text]),
  "CloudWatch JSON": exported((events) =>
    pretty({ events: events.map(({ text, time }) => ({ timestamp: time, message: text, ingestionTime: time })) }),
  ),
  "a CloudWatch subscription": exported((events) => {
    const logEvents = events.map(({ text, time }) => ({ timestamp: time, message: text }));
    return JSON.stringify({ messageType: "DATA_MESSAGE", logEvents });
  }),
  "Logs Insights JSON": exported((events) => pretty({ results: events.map(insightsRow), status: "Complete" })),
  "Datadog JSON": exported((events) =>
    JSON.stringify({
      data: events.map(({ text, time }) => ({ type: "log", attributes: { message: text, timestamp: iso(time) } })),
    }),
  ),
  "Cloud Logging JSON": exported((events) =>
    pretty(events.map(({ text, time }) => ({ severity: "ERROR", textPayload: text, timestamp: iso(time) }))),
  ),
  "Cloud Logging YAML": exported((events) =>
    events.map(({ text, time }) => `---\n${stringify({ textPayload: text, timestamp: iso(time) })}`).join(""),
  ),
  "Azure Monitor JSON": exported((events) => {
    const columns = [{ name: "TimeGenerated" }, { name: "LogEntry" }];
    return JSON.stringify({ tables: [{ columns, rows: events.map(({ text, time }) => [iso(time), text]) }] });
  }),
  "Loki JSON": exported((events) =>
    JSON.stringify({
      status: "success",
      data: { result: [{ stream: { app: "spark" }, values: events.map(({ text, time }) => [`${time}000000`, text]) }] },
    }),
  ),
  "Livy JSON": (log) => pretty({ id: 3, from: 0, log: ["stdout: ", ...linesOf(log)] }),
  "a JSON list of lines": (log) => pretty(linesOf(log)),
  "Airflow's REST API": (log) => JSON.stringify({ continuation_token: "x", content: log }),
  "Airflow JSON Lines": exported((events) =>
    jsonLines(events.map(({ text, time }) => ({ timestamp: iso(time), level: "info", event: text, logger: "task" }))),
  ),
  "Splunk JSON Lines": exported((events) =>
    jsonLines(events.map(({ text, time }) => ({ preview: false, result: { _raw: text, _time: iso(time) } }))),
  ),
  "Loki JSON Lines": exported((events) =>
    jsonLines(events.map(({ text, time }) => ({ labels: {}, line: text, timestamp: iso(time) }))),
  ),
  "a container's JSON Lines": exported((events) =>
    jsonLines(events.map(({ text, time }) => ({ log: `${text}\n`, stream: "stderr", time: iso(time) }))),
  ),
  "kubectl with a prefix and timestamps": (log) =>
    eachLine(log, (line, index) => `[pod/orders-driver/spark] ${iso(START + index)} ${line}`),
  "Airflow's text log": (log) =>
    eachLine(log, (line, index) => `[${iso(START + index)}] {spark_submit.py:571} INFO - ${line.trim()}`),
  "YARN's page": (log) =>
    `<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN">\n<html><script>var e = "<b>Error";</script><table><tr><td><h3>Tools</h3><a href="/logs">Errors/Warnings</a><td class="content"><p>Log Type: stderr<pre>${escapeHtml(log)}</pre></table></html>`,
  "a page with line breaks": (log) =>
    `<html><body><div>${escapeHtml(log).replaceAll("\n", "<br>")}</div></body></html>`,
  "a page with a numbered row for each line": (log) =>
    `<html><table>${eachLine(log, (line, index) => `<tr><td>${index + 1}</td><td>${escapeHtml(line)}</td></tr>`)}</table></html>`,
  "newest first": (log, choices) =>
    exported((events) => events.map(({ text }) => `${text}\n`).join(""))(log, { ...choices, newestFirst: true }),
  "cat -n": (log) => eachLine(log, (line, index) => `${String(index + 1).padStart(6)}\t${line}`),
  "grep -n": (log) => eachLine(log, (line, index) => `${index + 1}:${line}`),
  "curly quotes": (log) => log.replace(/"([^"\n]*)"/g, "“$1”").replace(/'([^'\n]*)'/g, "‘$1’"),
  "a terminal's wrap": (log, { columns }) =>
    eachLine(log, (line) => breakAt(line.replace(/^\t/, " ".repeat(8)), columns)),
  "a script's wrap": (log, { columns }) => eachLine(log, (line) => breakAt(line, columns)),
  "a wrap between words": (log, { columns }) => eachLine(log, (line) => breakBetweenWords(line, columns)),
};
