/**
 * The two fighters, each with the votes that help it: P1's team, then P2's.
 * Every page keeps P1 on the left, like the health bars, and colours a vote like the fighter it helps.
 */
export function teamsOf(snapshot) {
  const { cast, voting, match, verdict } = snapshot;
  const roles = cast.agent_side === 1 ? ["agent", "opponent"] : ["opponent", "agent"];
  return roles.map((role) => {
    const cheers = role === voting.cheer_helps;
    const side = cheers ? "cheer" : "jeer";
    return {
      role,
      side,
      name: cast[`${role}_name`],
      isGhost: cast.playing[role].startsWith("ghost:"),
      word: voting[`${side}_word`],
      rate: cheers ? snapshot.pf : snapshot.nf,
      count: snapshot[`${side}s`],
      percent: snapshot.percent[side],
      nameWord: voting.name_words[side],
      hype: snapshot.hype?.[side],
      wins: match.wins[role],
      tally: verdict?.[`${side}s`] ?? 0,
    };
  });
}
