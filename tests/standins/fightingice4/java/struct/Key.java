package struct;

public class Key {
    public boolean A, B, C, D, L, R, U;

    public int bits() {
        int bits = 0;
        for (boolean isDown : new boolean[] {U, R, L, D, C, B, A}) bits = 2 * bits + (isDown ? 1 : 0);
        return bits;
    }
}
