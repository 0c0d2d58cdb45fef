use greenroom::prelude::*;

const HERO: Handle<Image> = Handle::new("hero.png");

#[derive(serde::Serialize, serde::Deserialize)]
struct Walk(Vec2);

impl Scene for Walk {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.load(HERO);
        Ok(())
    }
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.0 += ctx.input().direction() * 240.0 * ctx.dt();
        Ok(())
    }
    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        canvas.sprite(HERO, self.0);
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    greenroom_host::run(|| Game::new("Walk").start(Walk(Vec2::ZERO)))
}
