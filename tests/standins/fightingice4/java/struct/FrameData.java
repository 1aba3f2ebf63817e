package struct;

import java.util.*;

public class FrameData extends Facts {
    public FrameData() { this(-1, "frame=-1"); }
    public FrameData(int round, String line) { super(line + " round=" + round); }

    public int getFramesNumber() { return number("frame"); }
    public int getRound() { return number("round"); }

    public CharacterData getCharacter(boolean isP1) {
        return getFramesNumber() < 0 ? null : new CharacterData(this, isP1 ? "fighters.0" : "fighters.1");
    }

    public Deque<AttackData> getProjectiles() {
        Deque<AttackData> shots = new LinkedList<>();
        while (shots.size() < number("projectiles")) shots.add(new AttackData(this, "projectiles." + shots.size()));
        return shots;
    }
}
