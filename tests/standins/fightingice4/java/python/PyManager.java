package python;

import aiinterface.AIInterface;
import java.util.concurrent.*;
import manager.InputManager;
import setting.LaunchSetting;

public class PyManager {
    public static final PyManager python = new PyManager();
    public final BlockingQueue<Object> requests = new LinkedBlockingQueue<>();

    public void registerAI(String name, AIInterface ai) { InputManager.getInstance().registered.put(name, ai); }

    public Object createGame(String p1Character, String p2Character, String p1, String p2, int matches) {
        LaunchSetting.deviceTypes = new char[] {1, 1};
        InputManager.getInstance().names = new String[] {p1, p2};
        return new Object();
    }

    public void runGame(Object match) { requests.add(match); }
}
