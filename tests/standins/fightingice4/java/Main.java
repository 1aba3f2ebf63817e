/** A stand-in for FightingICE 4.5: the names that crowdfight calls, showing a scripted fight. */
public class Main {
    public static void main(String[] options) throws Exception {
        new core.Game(java.util.Arrays.asList(options)).run();
    }
}
