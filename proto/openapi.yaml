openapi: 3.1.0
info:
  title: Groundswell
  version: the binary's
  description: >-
    Topics and breaking stories from a live feed of short posts. Times in answers are RFC 3339 in
    UTC. Every whole answer to a GET has an ETag, and is compressed on request. Answers may gain
    fields. Post text is whatever its author wrote: escape it before you show it.
servers: [{ url: / }]
security: [{}, { token: [] }]
tags:
  - name: topics
  - name: alerts
  - { name: rules, description: Edits need the admin token and take effect from the next slice. }
  - name: service

paths:
  /v1/topics:
    get:
      operationId: listTopics
      tags: [topics]
      summary: The topics of one model, now or at a past time
      parameters:
        - &model { $ref: "#/components/parameters/model" }
        - { name: at, in: query, description: The latest frame that is not after this time., schema: &given { $ref: "#/components/schemas/GivenTime" } }
        - &limit { $ref: "#/components/parameters/limit" }
        - &offset { $ref: "#/components/parameters/offset" }
      responses:
        "200":
          description: One page, of 20 unless `limit` is given, with one example post for each topic.
          content: { application/json: { schema: &topic_page { $ref: "#/components/schemas/TopicPage" } } }
        "304": &unchanged { $ref: "#/components/responses/Unchanged" }
        4XX: &refused { $ref: "#/components/responses/Refused" }
        "503": &unavailable { $ref: "#/components/responses/Unavailable" }
  /v1/topics/emerging:
    get:
      operationId: listEmergingTopics
      tags: [topics]
      summary: Bursting topics, strongest first
      parameters:
        - { name: model, in: query, schema: { type: string, enum: [bursts, bbtm, ""], default: bursts } }
        - &watch { $ref: "#/components/parameters/watch" }
        - *limit
        - *offset
      responses:
        "200":
          description: One page, of 20 unless `limit` is given. Topics of `bursts` carry their evidence.
          content:
            application/json:
              schema:
                allOf: [*topic_page]
                required: [warming_up]
                properties: { warming_up: &boolean { type: boolean } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /v1/topics/shares:
    get:
      operationId: getTopicShares
      tags: [topics]
      summary: The shares of the leading topics over time
      description: With no `from`, the 24 hours before `to`. Topics are ranked by the sum of their squared shares.
      parameters:
        - *model
        - &from { $ref: "#/components/parameters/from" }
        - &to { $ref: "#/components/parameters/to" }
        - { name: limit, in: query, description: The most topics., schema: { type: integer, minimum: 1, maximum: 100, default: 10 } }
        - { name: points, in: query, description: The most times., schema: { type: integer, minimum: 2, maximum: 240, default: 90 } }
      responses:
        "200":
          description: Each topic has one share for each of `times`, 0 where it was not listed.
          content: { application/json: { schema: { $ref: "#/components/schemas/Shares" } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /v1/topics/{id}:
    get:
      operationId: getTopic
      tags: [topics]
      summary: One topic, with example posts and lineage
      description: A merged topic's id answers with its successor.
      parameters: [&topic_in_path { name: id, in: path, required: true, schema: &topic_id { $ref: "#/components/schemas/TopicId" }, example: t2 }]
      responses:
        "200":
          description: The topic as it is, or as it was last seen.
          content: { application/json: { schema: { $ref: "#/components/schemas/TopicDetail" } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /v1/topics/{id}/history:
    get:
      operationId: getTopicHistory
      tags: [topics]
      summary: A topic's volume and words over time
      parameters: [*topic_in_path, *from, *to, *limit]
      responses:
        "200":
          description: Up to `limit` (1,000) flat rows, evenly spread, oldest first.
          content: { application/json: { schema: { $ref: "#/components/schemas/History" } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /v1/search:
    get:
      operationId: search
      tags: [topics]
      summary: The topics of recent posts that hold all the given words
      parameters:
        - { name: q, in: query, required: true, description: At most 16 words. A phrase stands in double quotes., schema: &word { type: string, minLength: 1 }, example: explosion }
        - *model
        - *limit
      responses:
        "200":
          description: Up to `limit` (20) topics of each kind, and the words' volume.
          content: { application/json: { schema: { $ref: "#/components/schemas/Search" } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /v1/infer:
    post:
      operationId: infer
      tags: [topics]
      summary: The topics of a text, which is not learned from
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: { type: string, description: At most 200 sentences. }
                model: &string { type: string }
            example: { text: Smoke over the harbour after an explosion. }
      responses:
        "200":
          description: Up to five topics for the whole text, and for each sentence.
          content: { application/json: { schema: { $ref: "#/components/schemas/Inference" } } }
        4XX: *refused
        "503": *unavailable

  /v1/alerts:
    get:
      operationId: listAlerts
      tags: [alerts]
      summary: Each alert's latest event, newest first
      description: With `from` or `to`, the alerts that were open at some time between them.
      parameters:
        - { name: state, in: query, description: "`open` is firing or escalated. Empty is any.", schema: { type: string, enum: [open, firing, escalated, resolved, retracted, ""] } }
        - *watch
        - *from
        - *to
        - *limit
        - { name: before, in: query, description: The `next` of the page before., schema: &seq { $ref: "#/components/schemas/Seq" } }
      responses:
        "200":
          description: One page, of 100 unless `limit` is given.
          content:
            application/json:
              schema:
                allOf: [&as_of { $ref: "#/components/schemas/AsOf" }]
                required: [alerts, next]
                properties:
                  alerts: &events { type: array, items: { $ref: "#/components/schemas/AlertEvent" } }
                  next: &next { type: [integer, "null"], description: Asks for the next page. Null on the last. }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /v1/alerts/{id}:
    get:
      operationId: getAlert
      tags: [alerts]
      summary: All the events of one alert
      parameters: [{ name: id, in: path, required: true, schema: &alert_id { $ref: "#/components/schemas/AlertId" }, example: a1 }]
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema: { allOf: [*as_of], required: [id, events], properties: { id: *alert_id, events: *events } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /v1/events:
    get:
      operationId: streamEvents
      tags: [alerts]
      summary: Every alert event, as server-sent events
      parameters:
        - { name: after, in: query, description: Start after this `seq`; 0 gives all that are kept. By default only new events come., schema: *seq }
        - { name: Last-Event-ID, in: header, description: The same. It overrides `after`., schema: *seq }
      responses:
        "200":
          description: An endless stream. Each `id` is a `seq` and each `data` an AlertEvent. A comment follows 10 s of silence.
          content: { text/event-stream: { schema: *string } }
        4XX: *refused
        "503": *unavailable
  /v1/explain:
    get:
      operationId: explain
      tags: [alerts]
      summary: Why a word did or did not alert
      parameters:
        - { name: term, in: query, required: true, description: "A word, a name of several or a link.", schema: *word, example: explosion }
        - { name: at, in: query, description: By default now., schema: *given }
        - *watch
      responses:
        "200":
          description: The rule that decided, and the numbers that it saw.
          content: { application/json: { schema: { $ref: "#/components/schemas/Explanation" } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable

  /v1/watches:
    get:
      operationId: listWatches
      tags: [rules]
      summary: The watches, by id
      parameters: [*limit, *offset]
      responses:
        "200":
          description: One page, of 1,000 unless `limit` is given.
          content:
            application/json:
              schema:
                type: object
                required: [watches, next]
                properties: { watches: { type: array, items: &a_watch { $ref: "#/components/schemas/Watch" } }, next: *next }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
    post:
      operationId: createWatch
      tags: [rules]
      summary: Add a watch
      description: &creates With no `id` it gets one from its content. An id that is taken answers 409.
      requestBody: &watch_body
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/WatchInput" }
            example: { any: [harbour, cargo ship], none: [holiday], sensitivity: 2 }
      responses:
        "201": &watch_made
          description: It is made, and durable.
          headers: &location { Location: { required: true, schema: *string } }
          content: &watch_json { application/json: { schema: *a_watch } }
        4XX: *refused
        "503": *unavailable
  /v1/watches/{id}:
    parameters: [&rule_in_path { name: id, in: path, required: true, schema: &name { $ref: "#/components/schemas/Name" } }]
    get:
      operationId: getWatch
      tags: [rules]
      summary: One watch
      responses:
        "200": { description: The watch., content: *watch_json }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
    put:
      operationId: putWatch
      tags: [rules]
      summary: Add or replace a watch
      description: &read_only One that comes from the configuration answers 409.
      requestBody: *watch_body
      responses:
        "200": { description: It is replaced., content: *watch_json }
        "201": *watch_made
        4XX: *refused
        "503": *unavailable
    delete:
      operationId: deleteWatch
      tags: [rules]
      summary: Remove a watch
      description: *read_only
      responses: &deleted { "204": { description: It is removed. }, 4XX: *refused, "503": *unavailable }
  /v1/mutes:
    get:
      operationId: listMutes
      tags: [rules]
      summary: The mutes, by id
      parameters: [*limit, *offset]
      responses:
        "200":
          description: One page, of 1,000 unless `limit` is given.
          content:
            application/json:
              schema:
                type: object
                required: [mutes, next]
                properties: { mutes: { type: array, items: &a_mute { $ref: "#/components/schemas/Mute" } }, next: *next }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
    post:
      operationId: createMute
      tags: [rules]
      summary: Mute a word or an author
      description: *creates
      requestBody: &mute_body
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MuteInput" }
            example: { term: giveaway }
      responses:
        "201": &mute_made
          description: It is made, and durable.
          headers: *location
          content: &mute_json { application/json: { schema: *a_mute } }
        4XX: *refused
        "503": *unavailable
  /v1/mutes/{id}:
    parameters: [*rule_in_path]
    get:
      operationId: getMute
      tags: [rules]
      summary: One mute
      responses:
        "200": { description: The mute., content: *mute_json }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
    put:
      operationId: putMute
      tags: [rules]
      summary: Add or replace a mute
      description: *read_only
      requestBody: *mute_body
      responses:
        "200": { description: It is replaced., content: *mute_json }
        "201": *mute_made
        4XX: *refused
        "503": *unavailable
    delete:
      operationId: deleteMute
      tags: [rules]
      summary: Remove a mute
      description: *read_only
      responses: *deleted

  /v1/posts:
    post:
      operationId: sendPosts
      tags: [service]
      summary: Add posts to the embedded log
      description: >-
        It needs the publish or the admin token, and answers 409 when the feed is not the embedded
        log. A bad record is counted and does not fail the request.
      requestBody:
        description: Up to 32 MiB. The native record has `id` and `text`, and may have `time`, `author` and `lang`.
        content:
          application/x-ndjson:
            schema: &bytes { type: string, format: binary }
            example: '{"id": "1", "text": "Huge explosion down at the harbour", "author": "ana"}'
          application/json:
            schema: { description: "A record, an array of them, or several one after another." }
            example: [{ id: "2", text: Smoke over the harbour, time: "2024-03-04T09:11:20Z" }]
          text/csv: { schema: *bytes, example: "id,text\n3,Sirens at the docks\n" }
          text/tab-separated-values: { schema: *bytes }
          text/plain: { schema: *bytes }
          application/x-protobuf: { schema: *bytes }
      responses:
        "200":
          description: The records are durable. Repeats and mutes are found later, and show in /v1/status.
          content: { application/json: { schema: { $ref: "#/components/schemas/Receipt" } } }
        4XX: *refused
        "503": *unavailable
  /v1/status:
    get:
      operationId: getStatus
      tags: [service]
      summary: Counts, lag, warm-up and the state of the receivers
      responses:
        "200":
          description: Counts are since the data directory was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      security: []
      summary: Prometheus metrics
      responses:
        "200": { description: "They hold no term, author or post.", content: { text/plain: { schema: *string } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /healthz:
    get:
      operationId: getHealth
      tags: [service]
      security: []
      summary: Liveness
      responses:
        "200":
          description: The process answers.
          content: { application/json: { schema: { type: object, required: [alive], properties: { alive: { const: true } } } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /readyz:
    get:
      operationId: getReadiness
      tags: [service]
      security: []
      summary: Readiness
      description: It answers 503, with the reason, while the feed is halted or the store fails. A stale feed is ready.
      responses:
        "200":
          description: It is ready.
          content: { application/json: { schema: { type: object, required: [ready], properties: { ready: { const: true } } } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /openapi.json:
    get:
      operationId: getOpenApi
      tags: [service]
      security: []
      summary: This description
      responses:
        "200": { description: OpenAPI 3.1., content: { application/json: { schema: { type: object } } } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /:
    get:
      operationId: getDashboard
      tags: [service]
      security: []
      summary: The dashboard
      responses:
        "200": { description: The page. It holds no data and asks for a token if one is needed., content: { text/html: {} } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable
  /assets/{path}:
    get:
      operationId: getAsset
      tags: [service]
      security: []
      summary: A file of the dashboard
      parameters: [{ name: path, in: path, required: true, description: It may have slashes., schema: *word, example: app.js }]
      responses:
        "200": { description: The file., content: { text/*: {}, image/svg+xml: {} } }
        "304": *unchanged
        4XX: *refused
        "503": *unavailable

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed once any of read_token, publish_token and admin_token is set.

  parameters:
    model: { name: model, in: query, description: A running model. By default the first., schema: *string, example: stories }
    watch: { name: watch, in: query, description: Only what the watch with this id sees. Empty is the same as absent., schema: *string }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000 } }
    offset: { name: offset, in: query, description: The `next` of the page before., schema: { type: integer, minimum: 0, maximum: 1000000, default: 0 } }
    from: { name: from, in: query, schema: *given }
    to: { name: to, in: query, schema: *given }

  responses:
    Unchanged: { description: The answer is the one that If-None-Match names. }
    Refused:
      description: >-
        400 a bad parameter or body; 401 no valid token; 403 a token without the right, or a foreign
        origin; 404 no such thing; 409 the state does not allow it; 413 and 431 too large; 415 a
        compressed body; 429 busy, with Retry-After.
      content: &problem { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unavailable:
      description: The store fails, the service is stopping, or there are too many connections.
      headers: { Retry-After: { schema: { type: integer } } }
      content: *problem

  schemas:
    Problem:
      description: RFC 9457.
      type: object
      required: [type, title, status, detail]
      properties: { type: *string, title: *string, status: &count { type: integer, minimum: 0 }, detail: *string }
    GivenTime:
      description: RFC 3339 or epoch milliseconds, from 1970 on. A number below 10^11 is taken as seconds.
      type: string
      examples: ["2024-03-04T09:12:05Z", "1709543525000"]
    TopicId: { type: string, pattern: "^t[0-9]+$", description: Permanent and never reused. }
    AlertId: { type: string, pattern: "^a[0-9]+$" }
    Seq: { type: integer, format: int64, minimum: 0, maximum: 9223372036854775807, description: It numbers all alert events. }
    Name: { type: string, pattern: "^[A-Za-z0-9_-]{1,64}$" }
    AsOf:
      type: object
      required: [time, stale]
      properties:
        time: { type: [string, "null"], format: date-time, description: The post time that this is true of. Null before the first post. }
        stale: { type: boolean, description: The feed lags by over a minute or has fallen silent. }
    Post:
      type: object
      required: [id, time, text]
      properties:
        id: *string
        time: &time { type: string, format: date-time }
        text: *string
        author: *string
        handle: *string
        url: { type: string, description: As the feed gave it. Check its scheme before you link to it. }
        earliest: { const: true, description: One of the first posts of its story. }
        deleted: { const: true, description: Its text is erased. }
    Evidence:
      type: object
      properties:
        started: { type: string, format: date-time, description: When the story's first post was written. }
        severity: { enum: [normal, major] }
        confidence: { type: number, minimum: 0, maximum: 1, description: The chance that it is news. }
        score: { type: number, description: Larger is more surprising. }
        authors: { type: integer, minimum: 0, description: Distinct authors since it started. }
        expected_authors: { type: number, minimum: 0, description: How many the baseline gives in that span. }
        coordinated: { type: boolean, description: It looks like a copy-paste campaign. }
        copy_share: { type: number, minimum: 0, description: Posts that nearly copy another without being a repost. }
        top_author_share: { type: number, minimum: 0, description: Posts by its three busiest authors. }
    Topic:
      description: One that has an open alert also has `alert` and the evidence.
      allOf: [&evidence { $ref: "#/components/schemas/Evidence" }]
      required: [id, model, headline, label, terms, weights, share, post_count, born, last_post, links, posts]
      properties:
        id: *topic_id
        model: *string
        headline: &headline { type: string, maxLength: 140, description: "A sentence from its posts, so escape it. Empty if none of them can be shown, or for a topic that is not bursting; use the label then." }
        label: *string
        terms: &strings { type: array, items: *string }
        weights: { type: array, items: &amount { type: number, minimum: 0 }, description: One for each term. }
        share: { type: number, minimum: 0, maximum: 1, description: Of recent posts. }
        post_count: { type: integer, minimum: 0, description: Since its birth. }
        born: *time
        last_post: *time
        alert: *alert_id
        watch: *name
        links: &links { type: array, items: *string, description: The links that its posts share most. Check their scheme before you link to them. }
        posts: &posts { type: array, items: { $ref: "#/components/schemas/Post" }, description: The most typical first. }
    TopicPage:
      allOf: [*as_of]
      required: [model, topics, next]
      properties:
        model: *string
        topics: { type: array, items: &topic { $ref: "#/components/schemas/Topic" } }
        next: *next
    TopicDetail:
      allOf: [*as_of, *topic]
      required: [current, lineage]
      properties:
        current: { type: boolean, description: It is still listed. }
        successor_of: *topic_id
        lineage:
          type: array
          items:
            type: object
            required: [time, event, topic]
            properties:
              time: *time
              event: { enum: [born, split, merged, ended] }
              topic: *topic_id
              from: *topic_id
              into: *topic_id
    History:
      allOf: [*as_of]
      required: [id, history]
      properties:
        id: *topic_id
        successor: *topic_id
        history:
          type: array
          items:
            type: object
            required: [time, post_count, share, label, terms]
            properties:
              time: *time
              post_count: { type: integer, minimum: 0, description: Since the row before. }
              share: *amount
              label: *string
              terms: *strings
    Shares:
      allOf: [*as_of]
      required: [model, earliest, times, topics]
      properties:
        model: *string
        earliest: { type: [string, "null"], format: date-time, description: How far back history goes. }
        times: { type: array, items: *time }
        topics:
          type: array
          items:
            type: object
            required: [id, label, shares]
            properties: { id: *topic_id, label: *string, shares: { type: array, items: *amount } }
    Search:
      allOf: [*as_of]
      required: [model, matching_posts, ignored, explicit, implicit, step_seconds, volume]
      properties:
        model: *string
        matching_posts: *count
        ignored: { description: "The parts of `q` that were not searched for: stop words and punctuation.", type: array, items: { type: string } }
        explicit:
          description: Topics that have one of the words as a term.
          type: array
          items: &hit { allOf: [*topic], required: [matching_posts], properties: { matching_posts: *count } }
        implicit: { description: Other topics of the matching posts., type: array, items: *hit }
        step_seconds: *amount
        volume:
          type: array
          items: { type: object, required: [time, matching_posts, post_count], properties: { time: *time, matching_posts: *count, post_count: *count } }
    Inference:
      allOf: [*as_of]
      required: [model, topics, sentences]
      properties:
        model: *string
        topics: &weighted
          type: array
          items:
            type: object
            required: [id, label, terms, weight]
            properties: { id: *topic_id, label: *string, terms: *strings, weight: *amount }
        sentences:
          type: array
          items: { type: object, required: [text, topics], properties: { text: *string, topics: *weighted } }
    AlertEvent:
      description: The same object in files, the API and every receiver.
      allOf: [*evidence]
      required: [id, seq, state, topic, time, headline, label, first_label, terms, started, severity, confidence, score, authors, expected_authors, coordinated, copy_share, top_author_share, delayed, links, posts]
      properties:
        id: *alert_id
        seq: *seq
        state: { enum: [firing, escalated, resolved, retracted] }
        topic: *topic_id
        time: *time
        headline: *headline
        links: *links
        same_as: { allOf: [*alert_id], description: "An open alert, of the whole feed or of a watch, that has just told the same event." }
        label: { type: string, description: That of an escalation tells what is new. }
        first_label: { type: string, description: The one that it fired under. }
        terms: *strings
        watch: *name
        volume: { type: boolean, description: "It is about how many posts the watch matches, not about one story." }
        delayed: { type: boolean, description: Its deciding record entered the log over 10 minutes before. }
        posts: *posts
    Explanation:
      allOf: [*as_of]
      description: A number that is not known is null.
      required: [term, rule, reason, alert, topic, from, to, post_count, authors, baseline_share, expected_authors, score, threshold, confidence, evidence]
      properties:
        term: *string
        rule:
          type: string
          examples: [fired, part_of_story, part_of_volume, usual_rhythm, below_threshold, copies, one_thread, too_few_authors, usual_rate, not_seen, not_suspected, forgotten, stop_word, muted]
        reason: { type: string, description: The rule and the evidence in plain words. }
        alert: { description: The latest alert that the name was in., oneOf: [*alert_id, &unknown { type: "null" }] }
        topic: { oneOf: [*topic_id, *unknown] }
        from: &time_if_known { oneOf: [*time, *unknown] }
        to: *time_if_known
        post_count: &count_if_known { oneOf: [*count, *unknown] }
        authors: *count_if_known
        baseline_share: &amount_if_known { oneOf: [*amount, *unknown] }
        expected_authors: *amount_if_known
        score: *amount_if_known
        threshold: *amount_if_known
        confidence: *amount_if_known
        evidence:
          description: What counted, the weightiest first. It is empty unless the posts were scored.
          type: array
          items:
            type: object
            required: [kind, weight, about]
            properties:
              kind: { type: string, examples: [rise, authors, agreement, names, novelty, copies, threads, links, style, told_before, feed] }
              weight: { type: number, description: What it added to the log odds of news. Below 0 it counted against. }
              about: *string
    WatchInput:
      description: It needs `any`, `all` or `languages`. An entry is a word or a phrase, of up to 256 bytes; there are at most 500.
      type: object
      additionalProperties: false
      properties:
        id: &given_id { type: string, pattern: "^[A-Za-z0-9_-]{0,64}$" }
        any: *strings
        all: *strings
        none: *strings
        languages: { type: array, items: *name }
        sensitivity: { type: number, minimum: 0.1, maximum: 10, default: 1 }
        receivers: { type: array, items: *string, description: "By name. With none, all of them." }
        read_only: &ignored { description: It comes from the configuration. Ignored in a request. }
        matching_posts: { description: Posts that it has matched since its filter was set. Ignored in a request. }
    Watch:
      allOf: [{ $ref: "#/components/schemas/WatchInput" }]
      required: [id, any, all, none, languages, sensitivity, receivers, read_only, matching_posts]
      properties: { read_only: *boolean, matching_posts: *count }
    MuteInput:
      description: It needs either `term`, which is one word, or `author`, of up to 256 bytes.
      type: object
      additionalProperties: false
      properties: { id: *given_id, term: *string, author: *string, read_only: *ignored }
    Mute:
      allOf: [{ $ref: "#/components/schemas/MuteInput" }]
      required: [id, read_only]
      properties: { read_only: *boolean }
    Receipt:
      type: object
      required: [received, accepted, skipped, rejections]
      properties:
        received: *count
        accepted: *count
        skipped: &by_reason { type: object, additionalProperties: *count, description: By reason. }
        rejections:
          description: The first five.
          type: array
          items: { type: object, required: [line, reason, detail], properties: { line: *count, reason: *string, detail: *string } }
    Status:
      allOf: [*as_of]
      required: [name, version, source, models, ready, problem, warming_up, warm_up, records_received, posts_accepted, records_pending, records_skipped, posts_late, posts_backfill, posts_retimed, posts_per_second, partitions, lag_records, lag_seconds, last_record, last_checkpoint, alerts_open, last_seq, receivers, rejections]
      properties:
        name: *string
        version: *string
        source: { enum: [kafka, embedded, files] }
        models: *strings
        ready: *boolean
        problem: &trouble { type: [string, "null"], description: What is wrong and what to do. }
        warming_up: *boolean
        warm_up: { type: number, minimum: 0, maximum: 1 }
        records_received: { type: integer, minimum: 0, description: Accepted plus pending plus skipped. }
        posts_accepted: *count
        records_pending: *count
        records_skipped: *by_reason
        posts_late: { type: integer, minimum: 0, description: Accepted into a later slice than their own. }
        posts_backfill: { type: integer, minimum: 0, description: Those of them that were late by over an hour. }
        posts_retimed: { type: integer, minimum: 0, description: Dated too far ahead and given another time. }
        posts_per_second: { type: number, minimum: 0, description: "As they enter the log, without deletes, control messages and rejections." }
        partitions: *count
        lag_records: *count
        lag_seconds: *amount
        last_record: &maybe_time { type: [string, "null"], format: date-time }
        last_checkpoint: *maybe_time
        alerts_open: { type: integer, minimum: 0, description: Firing or escalated. }
        last_seq: *seq
        receivers:
          type: array
          items: { type: object, required: [name, sent, waiting, problem], properties: { name: *string, sent: *count, waiting: *count, problem: *trouble } }
        rejections:
          description: The latest records that could not be used.
          type: array
          items: { type: object, required: [partition, offset, reason, detail], properties: { partition: *count, offset: *count, reason: *string, detail: *string } }
