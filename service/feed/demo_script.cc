#include "feed/demo_script.h"

namespace groundswell::feed::demo {
namespace {

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each pattern takes several lines.
constexpr std::string_view kThemes[] = {
    "((need|brewing|spilled|ordered|craving|finished) (a|my|another) (strong|iced|black|large|"
    "double) (coffee|coffee|espresso|latte) (before breakfast|with a croissant|at the cafe|with "
    "oat milk)|the (cafe|barista|bakery) (roasts|grinds|pours|serves) "
    "(smooth|bitter|fresh|perfect) "
    "(coffee|coffee beans|espresso) (for breakfast|in tiny cups|by the mug))",
    "((Rovers|United|Athletic|Wanderers) (need|signed|dropped|subbed|miss) a (striker|keeper|"
    "winger|defender) (for the football match|this football season|before the derby|in the league)|"
    "(that|what a|shocking|lovely) (goal|penalty|tackle|header|offside) in the (football match|"
    "league match|cup match|football derby) (at halftime|from the striker|says the referee))",
    "((my|the) (morning|evening|express|commuter) train is "
    "(delayed|packed|crawling|cancelled|late) "
    "(at the station|on platform two|outside the station|on the commute)|(waiting|stuck|standing|"
    "queuing) (at the station|on the platform) for a (train|train ticket|replacement bus|tram) "
    "(in rush hour|with no seats|behind the timetable))",
    "((heavy|light|endless|freezing|sideways) rain and (wind|clouds|drizzle|puddles|fog) in the "
    "(weather forecast|weekend forecast|weather report)|the weather (forecast|app) (promised|"
    "predicts|shows) (sunshine|showers|frost|rain), (bring|forgot|lost|packed) (an umbrella|a "
    "raincoat|wellies))",
    "((listening to|replaying|bought|streaming|humming) the (debut|acoustic|latest|live) album, "
    "(every song|the chorus|that guitar solo|the lyrics) (is brilliant|gives me chills|on repeat)|"
    "(tickets|playlist|vinyl|setlist) for the (band|singer|drummer) and their (album tour|new "
    "album|album concert|best song))",
    "((cooking|baking|roasting|trying|burnt) a (pasta|curry|soup|risotto|pie) recipe for dinner "
    "with "
    "(garlic|lemon|mushrooms|basil|chilli)|(easy|spicy|vegan|family|cheap) dinner recipe: (onions|"
    "potatoes|tomatoes|lentils|chicken) (in the oven|in one pan|with rice|and butter))",
    "((revising|cramming|studying|panicking) for my (maths|history|chemistry|biology|law) exam "
    "(in the library|with flashcards|from lecture notes)|(essay|coursework|thesis|exam) deadline "
    "and the (library|lecture|seminar|tutor) is (full|useless|closed|quiet) (this term|in exam "
    "week))",
    "((took|walking|taking|chased) the (dog|dog|puppy) (for a walk|round the park|to the vet|on a "
    "long walk) and (she|he) (stole|buried|chewed|fetched) a (stick|ball|sock|lead)|(my|our) "
    "(dog|puppy) (barks at|naps with|sniffs|ignores) the (cat|postman|squirrels|vet) (in the park|"
    "after a walk|for treats))",
    "((binged|watching|rewatching|skipped) the (finale|pilot|final episode|first episode) of that "
    "(crime|comedy|detective|period) series, (no spoilers|what a plot twist|the cast is superb|"
    "cried at the ending)|(this|next) episode of the series has (a weak plot|great actors|a "
    "cliffhanger|a slow script) (on the sofa|on telly|with popcorn))",
    "((early|quick|brutal|skipped my|first) gym workout, (squats|deadlifts|cardio|rowing|yoga) and "
    "(sore legs|stretching|a protein shake|the treadmill)|(training|running|jogging|lifting) at "
    "the "
    "gym (for a marathon|with my coach|before my workout class|to build stamina))",
    "((another|endless|pointless|back to back) (office|team|budget|client) meeting about "
    "(spreadsheets|slides|the roadmap|invoices|targets)|my (boss|manager|colleague) (booked|moved|"
    "emailed about|forgot) the office meeting (over lunch|on Friday|with no agenda))",
    "((planting|watering|pruning|repotting) (roses|tulips|seedlings|herbs|dahlias) in the garden "
    "(with fresh compost|by the shed|despite the slugs)|(my|the) garden (soil|lawn|greenhouse|"
    "hedge) needs (weeding|seeds|mulch|compost) (this spring|for the bees|before planting))",
};

constexpr std::string_view kStories[] = {
    "((huge|massive|loud) explosion at the {place} harbour (warehouse|warehouse|docks), (smoke "
    "everywhere|windows shook|sirens all over|flames above the cranes)|(thick|black) smoke over "
    "{place} harbour after (a warehouse|an) explosion|(firefighters|ambulances|police) (racing|"
    "heading|rushing) to the explosion at (the harbour|{place})|(heard|felt|saw) (a blast|an "
    "explosion) from the {place} warehouse)",
    "((total|sudden|huge) blackout (across|in|all over) {place}, (traffic lights dead|lifts "
    "stopped|candles out|hospital on generators)|power outage in {place} (after a substation "
    "fault|since the substation blew|and no phone signal)|(engineers|crews) (blame|inspect|reach) "
    "the {place} substation for the (blackout|power outage))",
    "((the river|floodwater) (burst|topped|broke) the {place} levee, (streets flooded|cars "
    "floating|cellars filling)|(residents|families|shops) evacuated from {place} as the (flood "
    "rises|levee fails|river floods)|(sandbags|rescue boats|volunteers) (needed|arriving) for the "
    "{place} flood (by the levee|near the river))",
    "(the mayor of {place} (resigns|has resigned|quits) over the (bribery|contracts) scandal|"
    "(leaked|secret) (audit|letters|payments) (force|behind) the {place} mayor's resignation|"
    "{place} council (stunned|in chaos|calls an election) as the mayor resigns (amid bribery "
    "claims|in disgrace))",
    "((a humpback|an enormous|a young) whale (stranded|stuck|beached) (on|at) {place} beach|"
    "(rescuers|divers|vets) (keeping|hosing|guarding) the stranded whale at {place} (until high "
    "tide|with buckets)|(crowds|cameras) at {place} beach for the (humpback|whale) rescue)",
    "((urgent|nationwide) recall of {place} (cheese|cheddar|brie) over "
    "listeria|(supermarkets|shops) "
    "(pull|withdraw|clear) {place} cheese after a listeria (outbreak|warning)|(bin|return|check) "
    "your {place} cheese, (the dairy confirms|inspectors found) listeria (in a recall|in two "
    "batches))",
};

// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace

std::span<const std::string_view> Themes() { return kThemes; }
std::span<const std::string_view> Stories() { return kStories; }

std::string_view Opening() {
  return "(||||||honestly, |well, |wow, |apparently |ugh, |right, |guess what: |so |okay so |oh, |"
         "update: |seriously, |hmm, |look, |anyway, )";
}

std::string_view Closing() {
  return "(|||||.|!|, typical| today| tonight|, again|, who knew|, says my neighbour|, unreal| "
         "right now|, my sister says|, what a day|, send help|, believe it or not|, just saying|, "
         "of all things|, no joke|, tell everyone|, more soon)";
}

}  // namespace groundswell::feed::demo
