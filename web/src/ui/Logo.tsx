import { siteUrl } from "../lib/basePathAndBuild";
export function Logo() {
  return (
    <span class="logo">
      <svg viewBox="8 10 50 46" aria-hidden="true">
        <path class="logo-shadow" d="M13 19h24l16 16-16 16H13z" />
        <path d="M13 16h24l16 16-16 16H13z" />
        <circle cx="20" cy="23" r="4.2" />
        <circle cx="29" cy="32" r="4.2" />
        <circle cx="20" cy="41" r="4.2" />
      </svg>
      Pass Go
    </span>
  );
}

export function HomeLink() {
  return (
    <a class="home-link" href={siteUrl("/")}>
      <Logo />
    </a>
  );
}
