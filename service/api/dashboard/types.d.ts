// The parts of proto/openapi.yaml that the dashboard reads, and its own shapes. Only tsc reads this.

interface Post {
  id: string;
  time: string;
  text: string;
  author?: string;
  handle?: string;
  url?: string;
  earliest?: true;
  deleted?: true;
}

interface Evidence {
  started: string;
  severity: "normal" | "major";
  confidence: number;
  score: number;
  authors: number;
  expected_authors: number;
  coordinated: boolean;
  copy_share: number;
  top_author_share: number;
}

interface Topic extends Partial<Evidence> {
  id: string;
  model: string;
  headline: string;
  label: string;
  terms: string[];
  weights: number[];
  share: number;
  post_count: number;
  born: string;
  last_post: string;
  links: string[];
  posts: Post[];
  alert?: string;
  matching_posts?: number;
}

interface TopicPage {
  time: string | null;
  topics: Topic[];
  next: number | null;
}

interface Lineage {
  time: string;
  event: "born" | "split" | "merged" | "ended";
  topic: string;
  from?: string;
  into?: string;
}

interface TopicDetail extends Topic {
  time: string;
  current: boolean;
  successor_of?: string;
  lineage: Lineage[];
}

interface TopicHistory {
  history: { time: string; post_count: number; share: number; label: string }[];
}

interface Shares {
  earliest: string | null;
  times: string[];
  topics: { id: string; label: string; shares: number[] }[];
}

interface AlertEvent extends Evidence {
  id: string;
  seq: number;
  state: "firing" | "escalated" | "resolved" | "retracted";
  topic: string;
  time: string;
  headline: string;
  label: string;
  first_label: string;
  terms: string[];
  watch?: string;
  same_as?: string;
  delayed: boolean;
  links: string[];
  posts: Post[];
}

interface AlertPage {
  alerts: AlertEvent[];
  next: number | null;
}

interface Search {
  matching_posts: number;
  ignored: string[];
  explicit: Topic[];
  implicit: Topic[];
  step_seconds: number;
  volume: { time: string; matching_posts: number }[];
}

interface Explanation {
  term: string;
  from: string | null;
  to: string | null;
  post_count: number | null;
  authors: number | null;
  expected_authors: number | null;
  score: number | null;
  threshold: number | null;
  rule: string;
  reason: string;
  alert: string | null;
  topic: string | null;
}

interface Rule {
  id: string;
  read_only: boolean;
}

type WatchList = "any" | "all" | "none" | "languages" | "receivers";

interface Watch extends Rule, Record<WatchList, string[]> {
  sensitivity: number;
}

interface Mute extends Rule {
  term?: string;
  author?: string;
}

interface Status {
  name: string;
  version: string;
  source: "kafka" | "embedded" | "files";
  models: string[];
  ready: boolean;
  problem: string | null;
  time: string | null;
  stale: boolean;
  warming_up: boolean;
  warm_up: number;
  posts_accepted: number;
  records_skipped: Record<string, number>;
  posts_per_second: number;
  lag_seconds: number;
  alerts_open: number;
  last_seq: number;
  receivers: { name: string; waiting: number; problem: string | null }[];
}

type Query = Record<string, string | number | null | undefined>;
type Content = import("preact").ComponentChildren;

// "#/alerts/a17?x=1" has the section "alerts" and the id "a17".
interface Route {
  section: string;
  id: string;
  query: Record<string, string | undefined>;
}

interface Page {
  title: string;
  body: Content;
}

// Fetches what a route shows. It is called again every few seconds.
type View = (route: Route, status: Status) => Promise<Page>;

// Times are epoch milliseconds.
interface Series {
  times: number[];
  values: number[];
}
