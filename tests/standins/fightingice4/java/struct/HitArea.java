package struct;

public class HitArea extends Facts {
    HitArea(Facts whole, String part) { super(whole, part); }

    public int getLeft() { return number("left"); }
    public int getRight() { return number("right"); }
    public int getTop() { return number("top"); }
    public int getBottom() { return number("bottom"); }
}
