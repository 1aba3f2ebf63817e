package struct;

public class CharacterData extends Facts {
    CharacterData(Facts whole, String part) { super(whole, part); }

    public int getHp() { return number("hp"); }
    public int getEnergy() { return number("energy"); }
    public int getLeft() { return number("left"); }
    public int getTop() { return number("top"); }
    public int getSpeedX() { return number("vx"); }
    public int getSpeedY() { return number("vy"); }
    public int getRemainingFrame() { return number("remaining"); }
    public int getHitCount() { return number("hit_count"); }
    public int getLastHitFrame() { return number("last_hit_frame"); }
    public boolean isFront() { return flag("front"); }
    public boolean isControl() { return flag("control"); }
    public boolean isHitConfirm() { return flag("hit_confirm"); }
    public AttackData getAttack() { return new AttackData(this, "attack"); }

    // Only the ordinals are read, so any enum with 56 members will do.
    public Enum<?> getAction() { return Character.UnicodeScript.values()[number("action")]; }
    public Enum<?> getState() { return Character.UnicodeScript.values()[number("state")]; }
}
