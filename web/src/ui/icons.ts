import undo from "@phosphor-icons/core/bold/arrow-u-up-left-bold.svg?raw";
import left from "@phosphor-icons/core/bold/caret-left-bold.svg?raw";
import right from "@phosphor-icons/core/bold/caret-right-bold.svg?raw";
import chart from "@phosphor-icons/core/bold/chart-line-up-bold.svg?raw";
import check from "@phosphor-icons/core/bold/check-bold.svg?raw";
import download from "@phosphor-icons/core/bold/download-simple-bold.svg?raw";
import link from "@phosphor-icons/core/bold/link-bold.svg?raw";
import menu from "@phosphor-icons/core/bold/list-bold.svg?raw";
import zoom from "@phosphor-icons/core/bold/magnifying-glass-plus-bold.svg?raw";
import minus from "@phosphor-icons/core/bold/minus-bold.svg?raw";
import plus from "@phosphor-icons/core/bold/plus-bold.svg?raw";
import chance from "@phosphor-icons/core/bold/question-mark-bold.svg?raw";
import leave from "@phosphor-icons/core/bold/sign-out-bold.svg?raw";
import offline from "@phosphor-icons/core/bold/wifi-slash-bold.svg?raw";
import close from "@phosphor-icons/core/bold/x-bold.svg?raw";
import go from "@phosphor-icons/core/fill/arrow-fat-left-fill.svg?raw";
import bank from "@phosphor-icons/core/fill/bank-fill.svg?raw";
import bird from "@phosphor-icons/core/fill/bird-fill.svg?raw";
import book from "@phosphor-icons/core/fill/book-open-text-fill.svg?raw";
import hotel from "@phosphor-icons/core/fill/building-apartment-fill.svg?raw";
import cactus from "@phosphor-icons/core/fill/cactus-fill.svg?raw";
import car from "@phosphor-icons/core/fill/car-profile-fill.svg?raw";
import cat from "@phosphor-icons/core/fill/cat-fill.svg?raw";
import chat from "@phosphor-icons/core/fill/chat-circle-dots-fill.svg?raw";
import coins from "@phosphor-icons/core/fill/coins-fill.svg?raw";
import sofa from "@phosphor-icons/core/fill/couch-fill.svg?raw";
import crown from "@phosphor-icons/core/fill/crown-fill.svg?raw";
import device from "@phosphor-icons/core/fill/device-mobile-fill.svg?raw";
import dice from "@phosphor-icons/core/fill/dice-five-fill.svg?raw";
import drop from "@phosphor-icons/core/fill/drop-fill.svg?raw";
import eye from "@phosphor-icons/core/fill/eye-fill.svg?raw";
import heat from "@phosphor-icons/core/fill/fire-fill.svg?raw";
import flag from "@phosphor-icons/core/fill/flag-fill.svg?raw";
import gavel from "@phosphor-icons/core/fill/gavel-fill.svg?raw";
import settings from "@phosphor-icons/core/fill/gear-six-fill.svg?raw";
import ghost from "@phosphor-icons/core/fill/ghost-fill.svg?raw";
import hold from "@phosphor-icons/core/fill/hand-palm-fill.svg?raw";
import trade from "@phosphor-icons/core/fill/handshake-fill.svg?raw";
import house from "@phosphor-icons/core/fill/house-fill.svg?raw";
import key from "@phosphor-icons/core/fill/key-fill.svg?raw";
import bulb from "@phosphor-icons/core/fill/lightbulb-fill.svg?raw";
import quick from "@phosphor-icons/core/fill/lightning-fill.svg?raw";
import lock from "@phosphor-icons/core/fill/lock-key-fill.svg?raw";
import away from "@phosphor-icons/core/fill/moon-fill.svg?raw";
import send from "@phosphor-icons/core/fill/paper-plane-right-fill.svg?raw";
import park from "@phosphor-icons/core/fill/park-fill.svg?raw";
import pause from "@phosphor-icons/core/fill/pause-fill.svg?raw";
import play from "@phosphor-icons/core/fill/play-fill.svg?raw";
import police from "@phosphor-icons/core/fill/police-car-fill.svg?raw";
import bot from "@phosphor-icons/core/fill/robot-fill.svg?raw";
import rocket from "@phosphor-icons/core/fill/rocket-fill.svg?raw";
import sailboat from "@phosphor-icons/core/fill/sailboat-fill.svg?raw";
import log from "@phosphor-icons/core/fill/scroll-fill.svg?raw";
import shield from "@phosphor-icons/core/fill/shield-check-fill.svg?raw";
import road from "@phosphor-icons/core/fill/signpost-fill.svg?raw";
import back from "@phosphor-icons/core/fill/skip-back-fill.svg?raw";
import forward from "@phosphor-icons/core/fill/skip-forward-fill.svg?raw";
import sound from "@phosphor-icons/core/fill/speaker-high-fill.svg?raw";
import mute from "@phosphor-icons/core/fill/speaker-slash-fill.svg?raw";
import star from "@phosphor-icons/core/fill/star-fill.svg?raw";
import tv from "@phosphor-icons/core/fill/television-simple-fill.svg?raw";
import timer from "@phosphor-icons/core/fill/timer-fill.svg?raw";
import train from "@phosphor-icons/core/fill/train-fill.svg?raw";
import chest from "@phosphor-icons/core/fill/treasure-chest-fill.svg?raw";
import trophy from "@phosphor-icons/core/fill/trophy-fill.svg?raw";
import people from "@phosphor-icons/core/fill/users-three-fill.svg?raw";
import diamond from "../art/gem.svg?raw";

// biome-ignore format: a list of names
export const ICONS = {
  away, back, bank, bird, book, bot, bulb, cactus, car, cat, chance, chart, chat, check, chest,
  close, coins, crown, device, diamond, dice, download, drop, eye, flag, forward, gavel,
  ghost, go, heat, hold, hotel, house, key, leave, left, link, lock, log, menu, minus, mute, offline,
  park, pause, people, play, plus, police, quick, right, road, rocket, sailboat, send, settings, shield,
  sofa, sound, star, timer, trade, train, trophy, tv, undo, zoom,
};

export type IconName = keyof typeof ICONS;
