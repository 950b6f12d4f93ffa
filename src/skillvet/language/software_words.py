"""The vocabulary of software, which WordNet predates or counts otherwise."""

from skillvet.core.wording import word_set

# Either missing from WordNet as verbs, or so much commoner there as nouns that they would not pass for commands.
SOFTWARE_VERBS = word_set(
    """access address aggregate alias allowlist anchor anonymize architect archive audit author authorise autofix
    autoscale await back backfill backport balance base batch benchmark blacklist block blocklist bookmark bootstrap
    bound branch bridge budget buffer bump bundle cache catalog cap center centre chain challenge chart checkout
    checkpoint chunk cite clamp cleanup clear clone close color comment complete componentize compress contact
    containerize contrast credit critique crop curate curl debounce debug decrement decrypt dedupe deduplicate default
    delay denormalize denylist deserialize destructure diagram diff dockerize document dogfood double downsample
    downscale draft drain drill dump echo email eval evict exit experiment export factor favor favour fence file
    filter flag flush focus force fork form format forward frame fuzz gate gauge gitignore glob grep ground group
    guard guide gzip hardcode hash highlight honor hook host hotfix import increment index init inline input
    instrument interview introspect isolate label layer leverage limit link lint list lock log login logout lookup
    loop lowercase map mark mask match memoize minify mirror mkdir mock model monitor mount mute name namespace narrow
    nest note number offload onboard operationalize order outline output override package pad paginate pair
    parallelize parameterize parametrize parse partition patch phrase pin ping pipe pivot plan plot poll polyfill pool
    port position post prefetch prefix prepend preview probe process profile program prompt prototype proxy prune
    pseudonymize purge quarantine query question queue quote raise rank rate reason rebase record redact refactor
    reference refresh register release render report request research reset respect retry review rollback rotate route
    sample sandbox scaffold scale scan schedule scope score screenshot scrub search seed segment sequence shard shim
    ship sign signal silence size sketch slice slot slow smooth snap snapshot sniff sort space spawn spell spike split
    spot squash stack stage stagger stamp stash state step store stream stress stringify structure stub study style
    subclass suffix sunset surface survey swap sweep switch symlink sync tag tail tally target teardown test thread
    throttle tier timebox timestamp title toggle tokenize trace track transpile trap triage trigger trim trust tune
    type typecheck upgrade uppercase upscale upsert vectorize version view virtualize weight whitelist wire wrap
    zip"""
)

# Either missing from WordNet, or seldom verbs in technical writing, whatever they are elsewhere.
SOFTWARE_NOUNS = word_set(
    """admin api app args async auth azure backend boolean bug bulk changelog cli cloud cluster code config cron dataset
    demo dev devops diff docs enum env feature frontend function hostname hotfix html http interface inventory json
    lifecycle login markdown metadata microservice monorepo namespace network npm param plugin progress project readme
    regex repo rest result rollback rollout runtime screenshot script sdk service session source spring sql stderr stdin
    stdout symlink timestamp url util var webhook xml yaml"""
)

# Verbs of two words, as they are typed when the hyphen is left out.
OPEN_COMPOUND_VERBS = word_set(
    """code-review deep-copy dry-run eager-load fact-check feature-flag hard-code hard-delete hot-reload lazy-load
    load-test sanity-check smoke-test soft-delete spell-check spot-check type-check unit-test"""
)
