import enumerate.Action;
import fighting.Fighting;
import input.KeyData;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import setting.FlagSetting;
import simulator.Simulator;
import struct.FrameData;
import struct.GameData;
import struct.Key;

/** The Java half of speed.py, which starts it in a FightingICE 4.5 folder and sends it a command a line. */
class Speed {
    record Start(FrameData state, Action[] p1Menu, Action[] p2Menu) {}

    static final Fighting fighting = new Fighting();
    static final List<Start> starts = new ArrayList<>();
    static final Random random = new Random(0);
    static int frame = 0;

    public static void main(String[] arguments) {
        FlagSetting.enableWindow = false;
        FlagSetting.muteFlag = true;
        fighting.initialize();
        fighting.initRound();
        Simulator simulator = new GameData(fighting.getCharacters()).getSimulator();
        for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
            String[] words = lines.nextLine().split(" ", -1);
            System.out.println(switch (words[0]) {
                case "keys" -> playFrame(words[1], words[2]);
                case "start" -> addStart(words[1], words[2]);
                case "time" -> timePlayouts(simulator, Integer.parseInt(words[1]), Integer.parseInt(words[2]));
                default -> throw new IllegalArgumentException(words[0]);
            });
        }
    }

    static int playFrame(String p1Keys, String p2Keys) {
        fighting.processingFight(frame++, new KeyData(new Key[] {key(p1Keys), key(p2Keys)}));
        return fighting.getCharacters()[0].getHp() - fighting.getCharacters()[1].getHp();
    }

    static int addStart(String p1Menu, String p2Menu) {
        starts.add(new Start(fighting.createFrameData(frame - 1, 1), menu(p1Menu), menu(p2Menu)));
        return starts.size();
    }

    /** Nanoseconds of this thread alone, so Java is not charged for its compiler or garbage collector. */
    static long timePlayouts(Simulator simulator, int playouts, int frames) {
        long started = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (Start start : starts) {
            for (int playout = 0; playout < playouts; playout++) {
                simulator.simulate(start.state, true, script(start.p1Menu), script(start.p2Menu), frames);
            }
        }
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - started;
    }

    static Deque<Action> script(Action[] menu) {
        Deque<Action> script = new ArrayDeque<>();
        while (script.size() < 5) {
            script.add(menu[random.nextInt(menu.length)]);
        }
        return script;
    }

    static Action[] menu(String names) {
        return Arrays.stream(names.split(",")).map(Action::valueOf).toArray(Action[]::new);
    }

    static Key key(String letters) {
        Key key = new Key();
        key.A = letters.contains("A");
        key.B = letters.contains("B");
        key.C = letters.contains("C");
        key.U = letters.contains("U");
        key.D = letters.contains("D");
        key.L = letters.contains("L");
        key.R = letters.contains("R");
        return key;
    }
}
