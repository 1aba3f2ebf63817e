package core;

import aiinterface.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import manager.InputManager;
import python.PyManager;
import setting.*;
import struct.FrameData;

/** Shows the frames of script.txt whatever is pressed, and notes the keys of each in keys.txt. */
public class Game {
    private static final int IDLE_FRAMES = 5, FAULTY_FRAME = 30;
    private final String fault = System.getenv().getOrDefault("STANDIN_FAULT", "");
    private final List<String> script = Files.readAllLines(Paths.get("script.txt"));
    private final PrintStream keyLog = new PrintStream(new FileOutputStream("keys.txt"), true);
    private final List<AIController> ais = new ArrayList<>();

    public Game(List<String> options) throws IOException {
        if (!options.contains("--py4j") || fault.equals("no-start")) throw new IllegalStateException("No screen");
        System.out.println("Python");
        int port = Integer.parseInt(options.get(options.indexOf("--port") + 1));
        new py4j.GatewayServer(PyManager.python, port).start();
    }

    public void run() throws InterruptedException {
        while (true) {
            PyManager.python.requests.take();
            ais.addAll(InputManager.getInstance().startAis());
            for (int round = 1; round <= GameSetting.ROUND_MAX; round++) playRound(round);
            for (AIController ai : ais) ai.dismiss();
            ais.clear();
        }
    }

    private void playRound(int round) throws InterruptedException {
        for (AIController ai : ais) ai.forget();
        for (int idle = 0; idle < IDLE_FRAMES; idle++) show(new FrameData());
        FrameData frame = null;
        for (int number = 0; number < GameSetting.ROUND_FRAME_NUMBER; number++) {
            if (round > GameSetting.ROUND_MAX) return;
            if (number == FAULTY_FRAME) misbehave();
            InputManager inputs = InputManager.getInstance();
            keyLog.println(round + " " + number + " " + inputs.keysOf(0) + " " + inputs.keysOf(1));
            show(frame = new FrameData(round, script.get(number)));
        }
        int p1Hp = frame.getCharacter(true).getHp(), p2Hp = frame.getCharacter(false).getHp();
        for (AIController ai : ais) ai.ai.roundEnd(p1Hp, p2Hp, GameSetting.ROUND_FRAME_NUMBER);
    }

    private void show(FrameData frame) throws InterruptedException {
        for (AIController ai : ais) ai.add(frame);
        ThreadController.getInstance().wakeAis(FlagSetting.fastModeFlag);
        if (!FlagSetting.fastModeFlag) Thread.sleep(16);
    }

    private void misbehave() throws InterruptedException {
        if (fault.equals("stall")) Thread.sleep(Long.MAX_VALUE);
        if (fault.equals("exit")) System.exit(0);
        if (fault.equals("crash")) throw new IllegalStateException("Out of order");
    }
}
