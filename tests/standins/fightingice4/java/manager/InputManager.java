package manager;

import aiinterface.*;
import java.util.*;
import setting.*;
import struct.FrameData;

public class InputManager {
    private static final InputManager instance = new InputManager();
    public final Map<String, AIInterface> registered = new HashMap<>();
    public String[] names;
    private AIController[] ais;

    public static InputManager getInstance() { return instance; }

    public List<AIController> startAis() {
        ais = new AIController[2];
        List<AIController> started = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            if (LaunchSetting.deviceTypes[side] == 0) continue;
            AIInterface ai = registered.getOrDefault(names[side], new JavaAi(names[side]));
            ais[side] = new AIController(ai, side);
            ai.initialize(new Object(), side == 0);
            ais[side].start();
            started.add(ais[side]);
        }
        return started;
    }

    /** -1 for the keyboard. */
    public int keysOf(int side) { return ais[side] == null ? -1 : ais[side].keys; }

    /** `Fragile` dies early on. Any other dies if lock-step shows it a frame twice, early or not at all. */
    private static class JavaAi implements AIInterface {
        private final String name;
        private int calls, callsBeforeFrame0 = -1;

        JavaAi(String name) { this.name = name; }

        public void getInformation(FrameData frame, boolean inControl) {
            if (name.equals("Fragile") && frame.getFramesNumber() >= 5) throw new AbstractMethodError("Too old");
            if (inControl && callsBeforeFrame0 < 0) callsBeforeFrame0 = calls;
            boolean isOnTime = frame.getFramesNumber() == Math.max(calls - callsBeforeFrame0 - 14, -1);
            if (FlagSetting.fastModeFlag && callsBeforeFrame0 >= 0 && !isOnTime) throw new Error("Out of step");
            calls++;
        }

        public void roundEnd(int p1Hp, int p2Hp, int frames) { callsBeforeFrame0 = -1; }
    }
}
