package struct;

public class AttackData extends Facts {
    AttackData(Facts whole, String part) { super(whole, part); }

    public boolean isPlayerNumber() { return flag("of_p1"); }
    public int getCurrentFrame() { return number("age"); }
    public HitArea getCurrentHitArea() { return new HitArea(this, "box"); }
    public int getSpeedX() { return number("vx"); }
    public int getSpeedY() { return number("vy"); }
    public HitArea getSettingHitArea() { return new HitArea(this, "attack"); }
    public int getSettingSpeedX() { return number("shot_speed_x"); }
    public int getSettingSpeedY() { return number("shot_speed_y"); }
    public int getStartUp() { return number("startup"); }
    public int getActive() { return number("active"); }
    public int getHitDamage() { return number("damage"); }
    public int getGuardDamage() { return number("guard_damage"); }
    public int getImpactX() { return number("impact_x"); }
    public int getImpactY() { return number("impact_y"); }
    public int getGiveGuardRecov() { return number("guard_stun"); }
    public int getAttackType() { return number("type"); }
    public int getStartAddEnergy() { return number("start_energy"); }
    public int getHitAddEnergy() { return number("hit_energy"); }
    public int getGuardAddEnergy() { return number("guard_energy"); }
    public int getGiveEnergy() { return number("give_energy"); }
    public boolean isDownProp() { return flag("knock_down"); }
}
